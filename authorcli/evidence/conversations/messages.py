"""The messages of mailboxes and chats as documents, each named `file#number`."""

from collections.abc import Iterable, Iterator

from authorcli.errors import AuthorcliError
from authorcli.evidence.conversations import json_exports, markup_exports
from authorcli.evidence.conversations.mail import messages_in
from authorcli.evidence.conversations.senders import Senders
from authorcli.evidence.conversations.whatsapp import read_whatsapp
from authorcli.evidence.documents import Document, Reading, text_sha256
from authorcli.evidence.files import Extract, File
from authorcli.evidence.formats.catalogue import SLACK_USERS, extract_from
from authorcli.evidence.limits import MAX_MAILBOX_BYTES, MAX_TEXT_BYTES, too_large
from authorcli.records import Failure
from authorcli.runtime.hashing import sha256


class Conversations:
    """Reads the files of one folder or archive, which share their senders."""

    def __init__(self, reading: Reading, slack_user_lists: Iterable[File]) -> None:
        self._reading, self._senders = reading, Senders()
        for each in slack_user_lists:
            json_exports.learn_slack_names(each, self._senders)

    def read(self, file: File, kind: str) -> Iterator[Document | Failure]:
        if kind == "mbox":
            yield from self._mailbox(file)
            return
        number = 0
        for number, message in enumerate(self._chat(file, kind), 1):
            name, digest = f"{file.name}#{number}", text_sha256(message.text)
            yield self._reading.document(name, digest, kind, message)
        # One day of a whole export may well hold nothing but notices.
        if not number and not file.place:
            raise AuthorcliError(f"{file.name} holds no written messages; give another chat.")

    def _chat(self, file: File, kind: str) -> Iterable[Extract]:
        if kind == "whatsapp":
            return read_whatsapp(file.lines())
        if kind == "telegram-html":
            return markup_exports.read_telegram_page(file, self._senders)
        if kind == "sms":
            return markup_exports.read_sms_backup(file, self._senders)
        return () if kind == SLACK_USERS else json_exports.read_export(file, kind, self._senders)

    def _mailbox(self, file: File) -> Iterator[Document | Failure]:
        file.note(MAX_MAILBOX_BYTES)
        number = 0
        with file.open() as mailbox:
            for number, content in enumerate(messages_in(mailbox), 1):
                name = f"{file.name}#{number}"
                try:
                    if len(content) > MAX_TEXT_BYTES:
                        raise too_large(name, MAX_TEXT_BYTES)
                    message = extract_from(name, content, "eml")
                    yield self._reading.document(name, sha256(content), "mbox", message)
                except AuthorcliError as error:
                    yield Failure(name, str(error))
        if not number:
            raise AuthorcliError(f"{file.name} holds no messages; give an mbox file.")
