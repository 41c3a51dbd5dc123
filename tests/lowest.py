"""For `make test-lowest`: serve a contest by HTTPS, sign in, and hand in a bot by both routes."""

import http.client
import json
import re
import signal
import ssl
import subprocess
import sys
from pathlib import Path

ARENA = str(Path(sys.executable).with_name("arena"))
FILE = (
    b'--x\r\nContent-Disposition: form-data; name="file"; filename="bot.py"\r\n\r\n'
    b"print('S')\r\n--x--\r\n"
)


def main(league):
    invited = subprocess.check_output([ARENA, "league", "invite", league, "ann", "--json"])
    token = json.loads(invited)["invitations"][0]["token"]
    command = [ARENA, "serve", league, "--host", "0.0.0.0", "--port", "0", "--no-sandbox"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            (certificate,) = Path("state/arena/certificates").glob("*.pem")
            context = ssl.create_default_context(cafile=certificate)

            def status(method, path, body=None, kind="multipart/form-data; boundary=x"):
                client = http.client.HTTPSConnection("127.0.0.1", port, context=context, timeout=60)
                headers = {"Authorization": f"Bearer {token}", "Content-Type": kind}
                client.request(method, path, body, headers)
                return client.getresponse().status

            assert (
                status("POST", "/enter", f"link={token}", "application/x-www-form-urlencoded")
                == 303
            )
            assert status("POST", "/api/submissions", FILE) == 202
            assert status("POST", "/versions", FILE) == 303
            assert [status("GET", page) for page in ("/", "/me", "/rules")] == [200] * 3
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main(sys.argv[1])
