import httpx
from prometheus_client.parser import text_string_to_metric_families

TOKEN = "metrics"


def metric(server, name, **labels):
    """The sum of the samples with this name and these labels, in one scrape."""
    response = httpx.get(
        f"{server.url}/metrics",
        headers={"Authorization": f"Bearer {TOKEN}"},
        timeout=60,
        verify=False,
    )
    assert response.status_code == 200, response.text
    return sum(
        sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )
