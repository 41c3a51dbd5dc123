"""A certificate of arena's own making, for a host who gives none."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from arena import textfiles
from arena.errors import InputError, write_failure
from arena.server.https import tls_context
from arena.user_dirs import state_folder

_LIFE = timedelta(days=820)  # Apple's systems refuse a certificate that lasts over 825 days.


def own_certificate(hosts: Sequence[str]) -> tuple[Path, Path]:
    """The certificate and the key that are kept for the first of these addresses.

    A browser remembers that it was let past its warning until the certificate changes.
    """
    folder, stem = state_folder() / "certificates", hosts[0].replace(":", "-")
    certificate, key = folder / f"{stem}.pem", folder / f"{stem}.key"
    with suppress(OSError, ValueError, InputError):
        tls_context(certificate, key)
        ends = x509.load_pem_x509_certificate(certificate.read_bytes()).not_valid_after_utc
        if ends > datetime.now(UTC) + timedelta(days=60):
            return certificate, key
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.chmod(folder, 0o700)
        for path, content in zip((certificate, key), _self_signed(hosts), strict=True):
            textfiles.write_bytes(path, content)
        key.chmod(0o600)
    except OSError as error:
        raise write_failure(certificate, error) from error
    return certificate, key


def _self_signed(hosts: Sequence[str]) -> tuple[bytes, bytes]:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=arena")
    names = map(_alternative_name, dict.fromkeys([*hosts, "localhost", "127.0.0.1", "::1"]))
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=2))  # A school PC's clock may be behind.
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem), private


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())
