"""The official Python SDK verifies cards, links with a Parley user and books a meeting."""

import json
import logging
import os
import subprocess
import tempfile
import unittest
import uuid
from datetime import datetime, timedelta, timezone
from pathlib import Path

import httpx
from a2a.client import A2ACardResolver, ClientCallContext, ClientConfig, create_client
from a2a.types import GetTaskRequest, SendMessageRequest, TaskState
from a2a.utils.signing import InvalidSignaturesError, create_signature_verifier
from google.protobuf.json_format import MessageToDict, ParseDict
from jwt import PyJWKSet

PARLEY = ["node", str(Path(os.environ.get("PARLEY_DIST", "dist"), "cli/parley.js"))]
CONTEXT = ClientCallContext(service_parameters={"A2A-Extensions": "https://a2aprotocol.ru/ext/trusted-persons/v0.1"})

# Nobody's details: the numbers are counted up from 1, with check digits that fit.
OPERATOR = {
    "name": "Тестовый оператор «Ёж» (не существует)",
    "contact": "operator@example.org",
    "profile": {
        "inn": "1234567894",
        "ogrn": "1234567890127",
        "passport": {"id": "AP-2026-000000", "url": "http://127.0.0.1/never-fetched"},
        "residency": "RU",
    },
}

verify = create_signature_verifier(
    lambda kid, jku: PyJWKSet.from_dict(httpx.get(jku, trust_env=False).json())[kid], ["ES256"]
)


def answer_in(task):
    return MessageToDict(task.artifacts[0].parts[0].data)


class OfficialClient(unittest.IsolatedAsyncioTestCase):
    def start(self, *command):
        """Starts a server, and returns the address in its first line."""
        process = self.enterContext(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.addCleanup(process.terminate)
        return json.loads(process.stdout.readline())["url"]

    def anna(self, *args):
        return json.loads(subprocess.check_output([*PARLEY, *args, "--json", "--profile", f"{self.folder}/anna"]))

    async def asyncSetUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        config = Path(self.folder, "hub.json")
        config.write_text(json.dumps({"operator": OPERATOR}, ensure_ascii=False), encoding="utf-8")
        hub = self.start(*PARLEY, "hub", "--json", "--port", "0", "--data", f"{self.folder}/hub", "--config", config)
        self.anna("init", "--hub", hub, "--name", "Анна", "--hours", "00:00-24:00")
        self.invite = self.anna("invite")["link"]
        self.address = self.invite.split("#")[0]
        self.http = await self.enterAsyncContext(httpx.AsyncClient(trust_env=False, timeout=30))

    async def send(self, client, data):
        message = {"messageId": str(uuid.uuid4()), "role": "ROLE_USER", "parts": [{"data": data}]}
        request = ParseDict({"message": message}, SendMessageRequest())
        [response] = [event async for event in client.send_message(request, context=CONTEXT)]
        return response.task

    async def approved(self, client, data):
        task = await self.send(client, data)
        self.assertEqual(task.status.state, TaskState.TASK_STATE_INPUT_REQUIRED)
        self.anna("approve", self.anna("pending")[0]["id"])
        return answer_in(await client.get_task(GetTaskRequest(id=task.id), context=CONTEXT))

    async def link_and_book(self, streaming):
        config = ClientConfig(httpx_client=self.http, streaming=streaming)
        client = await create_client(self.address, config, signature_verifier=verify)
        scopes = ["availability", "meeting"]
        request = {"kind": "tp.link.request", "invite": self.invite, "scopes": scopes, "displayName": "Борис"}
        link = {"linkId": (await self.approved(client, request))["linkId"]}

        day = datetime.now(timezone.utc) + timedelta(days=3)
        slot = [f"{day:%Y-%m-%d}T12:00:00Z", f"{day:%Y-%m-%d}T13:00:00Z"]
        query = {"kind": "tp.availability.query", **link, "from": slot[0], "to": slot[1]}
        self.assertEqual(answer_in(await self.send(client, query))["busy"], [])
        proposal = {"kind": "tp.meeting.propose", **link, "slot": slot, "place": "по видеосвязи"}
        self.assertEqual(
            await self.approved(client, proposal),
            {"kind": "tp.meeting.confirm", **link, "slot": slot, "status": "accepted", "confirmedByHuman": True},
        )
        self.assertEqual([(m["status"], m["place"]) for m in self.anna("meetings")], [("confirmed", "по видеосвязи")])
        self.assertEqual(answer_in(await self.send(client, query))["busy"], [slot])

    async def test_links_and_books(self):
        await self.link_and_book(streaming=False)

    async def test_links_and_books_over_streams(self):
        await self.link_and_book(streaming=True)

    async def test_cards_with_russian_text_verify_until_changed(self):
        signed_by_js_sdk = self.start("node", "examples/foreign-agent/main.mjs", "--port", "0")
        for address in [self.address, signed_by_js_sdk]:
            card = await A2ACardResolver(self.http, address).get_agent_card()
            self.assertIn("оператор", json.dumps(MessageToDict(card), ensure_ascii=False))
            verify(card)
            card.name += "!"
            self.assertRaises(InvalidSignaturesError, verify, card)


if __name__ == "__main__":
    # The commands block the event loop, which asyncio would warn of each time.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    unittest.main()
