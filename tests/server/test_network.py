"""A server that the network can reach: HTTPS, the host's token, and the address on cards."""

import http.client
import re
import socket
import ssl
from contextlib import closing
from pathlib import Path

import pytest

from arena.server.addresses import likeliest_first, listen
from tests.server.serving import new_league, serving

OPEN = ("--no-sandbox", "--host", "0.0.0.0")


def test_off_loopback_it_speaks_https_with_a_certificate_that_it_keeps():
    league, certificates = new_league("spring"), []
    for _ in range(2):
        trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with serving(league, *OPEN, tls=trusting) as server:
            file = Path(re.search(r"For scripts, it is (.*)\.", server.log)[1])
            certificates.append(file.read_bytes())
            trusting.load_verify_locations(file)
            assert server.url.startswith("https://")
            assert file.with_suffix(".key").stat().st_mode & 0o077 == 0
            cards = server.post("/host/invite", server.host, names=f"n{len(certificates)}")
            assert "choose Advanced" in server.get(cards.headers["Location"], server.host).text

            # One who says nothing holds up nobody, and one who types http:// is led on.
            with (
                socket.create_connection(("127.0.0.1", server.port)),
                closing(http.client.HTTPConnection("127.0.0.1", server.port)) as plain,
            ):
                plain.request("GET", "/rules")
                led_to = plain.getresponse().headers["Location"]
            assert led_to == f"https://127.0.0.1:{server.port}/rules"
            assert "Traceback" not in server.log
    assert certificates[0] == certificates[1]


def test_over_plain_http_the_host_is_known_on_this_machine_alone():
    with serving(new_league("spring"), *OPEN, "--plain-http") as server:
        assert server.url == f"http://127.0.0.1:{server.port}"
        (token,), afar = server.invite("anna"), {"X-Forwarded-For": "192.0.2.7"}
        cookie = server.post("/enter", link=server.host).headers["Set-Cookie"].partition(";")[0]
        assert server.get("/host", headers={"Cookie": cookie}).status == 200
        assert server.get("/host", headers={"Cookie": cookie} | afar).status == 401
        assert server.get("/host", server.host, headers=afar).status == 401
        assert server.ask("POST", "/enter", form={"link": server.host}, headers=afar).status == 401
        assert server.get("/me", token, headers=afar).status == 200

        other = f"http://localhost:{server.port}"
        server.post("/host/address", server.host, address=other)
        cards = server.post("/host/invite", server.host, names="bob").headers["Location"]
        assert f"{other}/enter#" in server.get(cards, server.host).text


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="The machine has no IPv6.")
def test_listening_on_all_of_ipv6_takes_ipv4_too():
    with listen("::", 0) as listener:
        assert not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)


@pytest.mark.parametrize(
    ("routes", "first"),
    [
        (
            "vpn 0000000A 00000000 0001 0 0 0 00FFFFFF 0 0 0\n"
            "wifi 00000000 010014AC 0003 0 0 600 00000000 0 0 0",
            "172.20.0.9",
        ),
        ("10/24 link#9 UCS vpn\ndefault 172.20.0.1 UGScg wifi", "172.20.0.9"),
        (
            "0.0.0.0 0.0.0.0 10.0.0.1 10.0.0.2 281\n0.0.0.0 0.0.0.0 172.20.0.1 172.20.0.9 35",
            "172.20.0.9",
        ),
        ("", "10.0.0.2"),
    ],
    ids=["linux", "macos", "windows", "no way out"],
)
def test_cards_carry_the_default_routes_address(routes, first):
    interfaces = {"docker": ["172.17.0.1"], "vpn": ["10.0.0.2"], "wifi": ["172.20.0.9"]}
    found = likeliest_first(interfaces, routes)
    assert (found[0], len(found)) == (first, 3)
