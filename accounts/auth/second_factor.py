"""The admin's second factor: an authenticator app, and recovery codes for when it is lost."""

import base64
import math
import re
import secrets

from django.db import transaction
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.digests import digest
from accounts.models import RecoveryCode, User
from accounts.sanctions import audit

RECOVERY_CODES = 10


class WrongCode(Exception):
    """A code was refused. The message is for whoever typed it."""


def device_of(user: User) -> TOTPDevice | None:
    """The account's authenticator, or None until it has proved that its app works."""
    return TOTPDevice.objects.filter(user=user, confirmed=True).first()


@transaction.atomic
def offer(user: User, device_id: int | None) -> TOTPDevice:
    """The device that is being enrolled, or else a new one.

    Each session gets its own, or whoever knew the password earlier could have noted the secret.
    """
    User.objects.locked(user.pk)
    pending = TOTPDevice.objects.filter(user=user, confirmed=False)
    if device := pending.filter(pk=device_id or 0).first():
        return device
    pending.delete()
    return TOTPDevice.objects.create(user=user, name="app", confirmed=False)


def enrol(device: TOTPDevice, code: str) -> list[str]:
    """Confirms the device, and gives the recovery codes, which are not kept."""
    check(device, code)
    with transaction.atomic():
        user = User.objects.locked(device.user_id)
        if not TOTPDevice.objects.filter(pk=device.pk, confirmed=False).update(confirmed=True):
            raise WrongCode("This set-up was replaced by another. Reload the page.")
        audit.record(user, "enrol_second_factor", "Their own choice.", user=user)
        return new_recovery_codes(user)


def check(device: TOTPDevice, code: str) -> None:
    """Uses up a code from the app, or a recovery code. Each wrong one doubles the next wait."""
    code = _bare(code)
    # The refusal is raised outside, as a rollback would forget the failure.
    with transaction.atomic():
        locked = TOTPDevice.objects.select_for_update().filter(pk=device.pk).first()
        fault = _try(locked, code) if locked else "The second factor was reset. Reload the page."
    if fault:
        raise WrongCode(fault)


@transaction.atomic
def new_recovery_codes(user: User) -> list[str]:
    # 80 bits each, so that a fast digest is enough.
    codes = [base64.b32encode(secrets.token_bytes(10)).decode() for _ in range(RECOVERY_CODES)]
    user.recovery_codes.all().delete()
    RecoveryCode.objects.bulk_create(
        RecoveryCode(user=user, digest=digest(_bare(code))) for code in codes
    )
    return ["-".join(re.findall("....", code.lower())) for code in codes]


@transaction.atomic
def remove(user: User, actor: User | None, reason: str) -> bool:
    """Removes the second factor, and says whether there was one.

    `actor` is None for the operator.
    """
    if had_one := device_of(user) is not None:
        audit.record(actor, "remove_second_factor", reason, user=user)
    erase(user)
    return had_one


def erase(user: User) -> None:
    TOTPDevice.objects.filter(user=user).delete()
    user.recovery_codes.all().delete()


def _try(device: TOTPDevice, code: str) -> str:
    """Uses up the code, or else says what is wrong with it."""
    allowed, why = device.verify_is_allowed()
    if not allowed:
        seconds = math.ceil((why["locked_until"] - timezone.now()).total_seconds())
        return f"Too many wrong codes. Try again in {max(seconds, 1)} s."
    if RecoveryCode.objects.filter(user=device.user_id, digest=digest(code)).delete()[0]:
        device.throttle_reset()
    elif not device.verify_token(code):
        return "That code is wrong, or was used before. Wait for the next one, and try again."
    return ""


def _bare(code: str) -> str:
    return re.sub(r"[\s-]", "", code).lower()
