"""A translator's commands. See docs/languages.md."""

import argparse
import sys

from tests.languages import catalogues, checks, extraction


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.languages")
    parser.add_argument(
        "action", choices=ACTIONS, help="update the PO files from the source, or list their faults"
    )
    parser.add_argument("language", nargs="?", choices=catalogues.TRANSLATED, help="by default all")
    options = parser.parse_args()
    languages = [options.language] if options.language else catalogues.TRANSLATED
    files = [(language, domain) for language in languages for domain in catalogues.DOMAINS]
    return ACTIONS[options.action](files)


def extract(files):
    for language, domain in files:
        catalogues.update(catalogues.path_of(language, domain), language, extraction.texts(domain))
    catalogues.compile_changed()


def check(files):
    found = [
        f"{language} {domain}: {fault}"
        for language, domain in files
        for fault in checks.faults_in(language, domain)
    ]
    print("\n".join(found) or "Every text is translated, with its placeholders.")
    return bool(found)


ACTIONS = {"extract": extract, "check": check}

if __name__ == "__main__":
    sys.exit(main())
