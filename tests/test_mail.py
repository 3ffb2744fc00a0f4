"""Reading e-mail. The messages are model-written."""

import base64
import json
import re
from email import policy
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspan

SUBJECT, BODY = "Kündigung der Wohnung", "Mein Vermieter hat mir gekündigt. Er verlangt 900 € für Schäden."
TEXT = f"{SUBJECT}\n\n{BODY}"


def mail(body=BODY, subject=SUBJECT, **options):
    message = EmailMessage(policy.SMTP)
    message["From"], message["Subject"] = "tenant@example.org", subject
    message.set_content(body, **options)
    return message


def raw(content_type, body):
    return f"MIME-Version: 1.0\nContent-Type: {content_type}\n\n".encode() + body


@pytest.mark.parametrize("subtype", ["plain", "html"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252", "iso-8859-15"])
def test_any_transfer_encoding_and_charset(subtype, cte, charset):
    body = BODY if subtype == "plain" else f"<meta charset=koi8-r><style>p {{margin: 0}}</style><p>{BODY}"
    document = lexspan.read(bytes(mail(body, subtype=subtype, cte=cte, charset=charset)))
    assert (document.text, document.warnings) == (TEXT, [])
    assert lexspan.split(document)[0].text == SUBJECT


@pytest.mark.parametrize(
    ("declared", "real"), [("iso-8859-1", "cp1252"), ("iso-8859-1", "utf-8"), ("us-ascii", "utf-8"), ("odd", "utf-8")]
)
def test_a_charset_that_is_wrongly_declared(declared, real):
    assert lexspan.read(raw(f"text/plain; charset={declared}", BODY.encode(real))).text == BODY


@pytest.mark.parametrize("plain", [BODY, "", "This needs an HTML viewer."])
def test_of_two_versions_one_is_read(plain):
    message = mail(plain)
    message.add_alternative(f"<p>{BODY}</p>", subtype="html")
    assert lexspan.read(bytes(message)).text == TEXT


@pytest.mark.parametrize("cte", ["base64", "quoted-printable"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r", b"  \r\n"])
def test_other_line_ends(cte, line_end, tmp_path):
    data = re.sub(rb"(?<=\S)\r\n", line_end, bytes(mail(cte=cte))).replace(b"\r\r\n", b"\r\r")
    (tmp_path / "a.eml").write_bytes(data)
    assert lexspan.read(tmp_path / "a.eml").text == TEXT


def test_the_blocks_of_html_keep_their_places():
    document = lexspan.read(bytes(mail("<h1>Costs</h1><table><tr><td>Rent<td>900</table>", subtype="html")))
    row = document.blocks[-1]
    assert [document.text[start:end] for start, end in row.cells] == ["Rent", "900"]
    assert document.blocks[row.parent].kind == "heading"


def test_flowed_lines_are_joined():
    data = raw("text/plain; format=flowed; delsp=yes", b"The land \r\nlord came.\r\n-- \r\nA tenant")
    assert lexspan.read(data).text == "The landlord came.\n-- \nA tenant"


def test_a_forwarded_message_is_read_and_attachments_are_named():
    inner, outer = mail(cte="base64"), mail("See below.", "Fwd")
    inner.add_attachment(b"%PDF-1.4 endobj", "application", "pdf", filename="Kündigung.pdf")
    outer.add_attachment(inner)
    outer.add_attachment("Notes", filename="notes.txt")
    document = lexspan.read(bytes(outer))
    assert document.text == f"Fwd\n\nSee below.\n\n{TEXT}"
    assert [(x, x.code) for x in document.warnings] == [
        ("its attachments were not read: Kündigung.pdf, notes.txt", "unread_part")
    ]


@pytest.mark.parametrize("kind", ["message/rfc822", "application/octet-stream; name=a.eml"])
def test_a_forwarded_message_that_is_encoded(kind):
    data = raw(f"{kind}\nContent-Transfer-Encoding: base64", base64.encodebytes(bytes(mail())))
    assert lexspan.read(data).text == TEXT


def test_a_message_that_is_cut_off_says_so():
    message = mail()
    message.add_attachment("More.", disposition="inline")
    document = lexspan.read(bytes(message)[:-30])
    assert document.text.startswith(TEXT)
    assert [warning.code for warning in document.warnings] == ["damaged"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (raw("application/pkcs7-mime", b"AAAA"), "encrypted"),
        (b"\xd0\xcf\x11\xe0" + "__substg1.0_0037001F".encode("utf-16-le"), "Outlook's MSG"),
        (b"".join(raw("message/rfc822", b"") for _ in range(2000)), "damaged e-mail"),
    ],
    ids=["encrypted", "Outlook", "nested"],
)
def test_what_cannot_be_read_is_named(data, cause):
    with pytest.raises(lexspan.LexspanError, match=cause):
        lexspan.read(data)


def test_a_typed_memo_is_plain_text():
    memo = "From: The board\nTo: All tenants\nSubject: Rent\n\nIt is due."
    assert lexspan.read(memo.encode()).text == memo


def test_a_folder_of_mail(in_process, tmp_path, caplog):
    (tmp_path / "inbox").mkdir()
    (tmp_path / "inbox/a.EML").write_bytes(bytes(mail(cte="base64")))
    (tmp_path / "inbox/b.msg").write_bytes(b"")
    assert json.loads(in_process("split", "inbox", "--format", "jsonl"))["text"] == TEXT
    assert "Outlook's MSG" in caplog.text


@given(st.integers(0, 600), st.binary(max_size=4) | st.sampled_from([b"\n", b'"', b";", b"=?", b"*", b"\n\n"]))
def test_a_damaged_message_gives_a_text_or_a_refusal(place, noise):
    message = mail(cte="base64")
    message.add_attachment(b"1", "image", "png", filename="ü.png")
    message.set_boundary("part")
    data = bytes(message)
    try:
        text = lexspan.read(data[:place] + noise + data[place + 1 :]).text
    except lexspan.LexspanError:
        return
    assert text.encode().decode() == text
