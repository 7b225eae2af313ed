"""What is taken out of a text in each language, and look-alike prose. All model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from authorcli.evidence.documents import Reading
from authorcli.evidence.files import Envelope, Extract

OWN = "The gutter is still leaking, and nobody has been to look at it."
THEIRS = "Somebody will call on Tuesday."
WHO = "Sam Vale <sam@example.org>"


def read(saved, is_mail=False):
    extract = Extract(saved, (), Envelope(is_mail=True) if is_mail else None)
    return Reading(keep_edition=True).document("", "", "text", extract)


def kept(saved, is_mail=False):
    return " ".join(read(saved, is_mail).text.split())


ATTRIBUTIONS = [
    f"On Mon, Mar 10, 2025 at 4:02 PM {WHO} wrote:",
    "On Mon, Mar 10, 2025 at 4:02 PM Sam Vale <\nsam@example.org> wrote:",
    "On Mon, Mar 10, 2025 at 4:02 PM Sam van der\nVale <sam@example.org> wrote:",
    f"On Mon, 10 Mar 2025 at 16:02, {WHO}\nwrote:",
    f"2025-03-10 16:02 GMT+01:00 {WHO}:",
    f"Am 10.03.25 um 16:02 schrieb {WHO}:",
    f"Am Mo., 10. März 2025 um 16:02 Uhr schrieb\n{WHO}:",
    f"Op ma 10 mrt 2025 om 16:02 schreef {WHO}:",
    f"Op 10 mrt. 2025 om 16:02 heeft {WHO} het volgende\ngeschreven:",
    f"{WHO} schreef op 10 maart 2025 16:02:",
    f"Le lun. 10 mars 2025 à 16:02, {WHO} a\nécrit\xa0:",
    "El lun, 10 mar 2025 a las 16:02, Sam Vale (<sam@example.org>) escribió:",
    f"Em seg., 10 de mar. de 2025 às 16:02, {WHO} escreveu:",
    f"{WHO} escreveu no dia segunda, 10/03/2025 à(s) 16:02:",
    f"Il giorno lun 10 mar 2025 alle ore 16:02 {WHO} ha scritto:",
    f"pon., 10 mar 2025 o 16:02 {WHO} napisał(a):",
    f"W dniu 10.03.2025 o 16:02, {WHO} pisze:",
    f"Wiadomość napisana przez {WHO} w dniu 10.03.2025, o godz. 16:02:",
    f"Στις Δευ 10 Μαρ 2025 στις 4:02 μ.μ., ο/η {WHO} έγραψε:",
]


@pytest.mark.parametrize("line", ATTRIBUTIONS)
def test_a_quoted_message_goes_with_the_line_that_introduces_it(line):
    assert (
        kept(f"{OWN}\n{line}\n\n> {THEIRS}\n>\n> Sam\n\nAnd so it goes.")
        == f"{OWN} And so it goes."
    )
    assert kept(f"{OWN}\n\n{line}\n\n{THEIRS}") == OWN


@pytest.mark.parametrize(
    "line",
    [
        "Sam Vale wrote:",
        "sam_99 writes:",
        "Sam Vale schrieb:",
        "Sam Vale a écrit :",
        "On 10/03/2025 16:02, Sam Vale wrote:",
        "Am 10.03.25 um 16:02 schrieb Sam Vale:",
        "In article <1@news.example.org>, sam@example.org (Sam Vale) writes:",
    ],
)
def test_a_bare_name_introduces_a_marked_quotation(line):
    assert kept(f"{line}\n> {THEIRS}\n\n{OWN}") == OWN


@pytest.mark.parametrize(
    "headers",
    [
        "From: Sam\nSent: Monday\nTo: Kim\nSubject: Gutter",
        "*From:* Sam\n*Sent:* Monday\n*To:* Kim\n*Subject:* Gutter",
        f"From: {WHO}\n\nDate: Monday, 10 March 2025\n\nTo: Kim\n\nSubject: Gutter",
        "Van: Sam\nVerzonden: maandag 10 maart 2025 16:02\nAan: Kim; Lee;\nMo\nOnderwerp: Goot",
        "De\xa0: Sam\nDate\xa0: 10 mars 2025 à 16:02\nÀ\xa0: Kim\nObjet\xa0: Gouttière",
        "De: Sam\nEnviado el: lunes\nPara: Kim\nAsunto: Canalón",
        "De: Sam\nEnviada em: segunda-feira\nPara: Kim\nAssunto: Calha",
        "Da: Sam\nInviato: lunedì\nA: Kim\nOggetto: Grondaia",
        "Od: Sam\nWysłane: poniedziałek\nDo: Kim\nTemat: Rynna",
        "Από: Sam\nΣτάλθηκε: Δευτέρα\nΠρος: Kim\nΘέμα: Υδρορροή",
        "-----Original Message-----",
        "-------- Message d'origine --------",
        "---------- Mensagem encaminhada ---------",
        "--- Treść przekazanej wiadomości ---",
        "Anfang der weitergeleiteten Nachricht:",
        "---------------------- Forwarded by Kim Lee/HOU/ECT on 05/14/2001 09:00 AM\n-------",
    ],
)
@pytest.mark.parametrize("reply", [OWN, "Thanks", "OK", "Thanks Sam", "fine by me"])
def test_an_earlier_message_goes_however_brief_the_reply(headers, reply):
    assert kept(f"{reply}\n\n{headers}\n\n{THEIRS}") == reply


@pytest.mark.parametrize(
    "head",
    [
        "Birch & Daughters Ltd.\n12 Mill Road\n\nFrom: Kim Lee\nTo: All staff\nSubject: Gutter",
        "Roofs mended since 1902.\n\nINTERNAL MEMO\n\nFrom: Kim <k@example.org>\nRe: Gutter",
        "Stadtwerke Lindau\nAktennotiz\n\nAn: Alle\nVon: Kim\nDatum: 3. März, 9:30\nBetreff: Dach",
        "Mairie de Sault\n\nNOTE DE SERVICE\n\nDe : Kim\nÀ : Tous\nObjet : Toit",
        "Ayuntamiento de Soria\n\nPara: Todos\nDe: Kim\nFecha: 3 de marzo\nAsunto: Tejado",
        "ΥΠΟΜΝΗΜΑ\n\nΠρος: Όλους\nΑπό: Kim\nΘέμα: Στέγη",
        "Kim Lee\n________\nFrom: Kim Lee\nSent: Monday 16:02\nTo: Sam\nSubject: Gutter",
    ],
)
def test_a_memo_keeps_its_body(head):
    text = kept(f"{head}\n\n{OWN}\n\nIt rains tomorrow.")
    assert text.endswith(f"{OWN} It rains tomorrow.")
    assert "Kim" not in text


@pytest.mark.parametrize(
    ("farewell", "signature"),
    [
        ("Kind regards", "Kim Lee\nHead of estates"),
        ("Yours faithfully,", "Dr. Kim Lee"),
        ("Onwards and upwards,", "Kim Lee\nClerk to the Council"),
        ("Mit freundlichen Grüßen", "Kim von Lee\nLeiterin der Hausverwaltung\nTel. 030 123 4567"),
        ("Met vriendelijke groet,", "Kim van der Lee\nHoofd inkoop"),
        ("Bien cordialement,", "Kim Lée\nResponsable des achats"),
        ("Un saludo,", "Kim Lee Ruiz\nJefa de compras"),
        ("Com os melhores cumprimentos,", "Kim Lee\nDiretora de compras"),
        ("Cordiali saluti", "Kim Lee\nResponsabile acquisti"),
        ("Z poważaniem", "Kim Lee\nKierownik działu zakupów"),
        ("Με εκτίμηση,", "Μαρία Λέκκα\nΔιευθύντρια προμηθειών"),
        ("", "-- \nKim\nkim@example.org\nA roof is a roof is a roof."),
        ("", "Kim Lee\nClerk\n+44 1632 960001"),
    ],
)
@pytest.mark.parametrize("postscript", ["", "P.S. Ring 01632 960 001 or see www.example.org."])
def test_a_signature_goes_but_not_the_farewell_or_a_postscript(farewell, signature, postscript):
    saved = f"{OWN}\n\n{farewell}\n{signature}\n\n{postscript}"
    assert kept(saved, is_mail=True) == " ".join(f"{OWN} {farewell} {postscript}".split())


@pytest.mark.parametrize(
    "footer",
    [
        "Sent from my Samsung Galaxy smartphone.",
        "Get Outlook for Android<https://example.org/o>",
        "Von meinem iPhone gesendet",
        "Verzonden vanaf mijn Galaxy",
        "Envoyé de mon iPad",
        "Enviado desde mi iPhone",
        "Enviado do meu iPhone",
        "Inviato da iPhone",
        "Wysłane z iPhone'a",
        "Στάλθηκε από το iPhone μου",
        "This email is confidential. If you are not the intended\nrecipient, please delete it.",
        "Diese E-Mail enthält vertrauliche Informationen. Wenn Sie nicht der richtige Adressat "
        "sind, löschen Sie sie bitte.",
        "Ce message est confidentiel. Si vous l'avez reçu par erreur, merci de le supprimer.",
        "Este mensaje es confidencial. Si no es su destinatario, le rogamos que lo elimine.",
        "Questo messaggio è riservato. Se lo avete ricevuto per errore, cancellatelo.",
        "Ta wiadomość jest poufna. Jeśli nie jesteś jej odbiorcą, usuń ją.",
        "-- \nYou received this message because you are subscribed to the group Roofs.\n"
        "To unsubscribe, write to roofs+unsubscribe@example.org.",
        "______________\nDächer Mailingliste\nAbmelden: https://example.org/daecher",
        "______________\nRoofs mailing list\nroofs at example.org\nhttps://example.org/listinfo/r",
    ],
)
def test_what_a_phone_or_a_server_added_goes(footer):
    assert kept(f"{OWN}\n\n{footer}\n", is_mail=True) == OWN


@pytest.mark.parametrize(
    "banner",
    [
        "[EXTERNAL]",
        "WARNING: This message came from outside the company. Be careful with links.",
        "EXTERNAL EMAIL: Do not open attachments from unknown senders.",
        "ACHTUNG: Diese E-Mail stammt von einem externen Absender. Öffnen Sie keine Anhänge.",
        "LET OP: deze e-mail komt van buiten de organisatie.\nKlik niet op links of bijlagen.",
        "ATTENTION : ce message provient de l'extérieur. N'ouvrez pas les pièces jointes.",
        "PRECAUCIÓN: Este correo procede de fuera de la organización. No abra los enlaces.",
        "ATTENZIONE: questa email proviene dall'esterno. Non aprire gli allegati.",
        "UWAGA: Ta wiadomość pochodzi spoza organizacji. Nie otwieraj załączników.",
        "You don't often get email from kim@example.org. Learn why this is important",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_servers_warning_goes(banner, gap):
    assert kept(f"{banner}{gap}{OWN}", is_mail=True) == OWN


@pytest.mark.parametrize(
    "page",
    [
        "THE GUTTER\n\nA Novel\n\nby\n\nKim Lee\n\nLONDON: BIRCH & SONS\n1888\n\nCHAPTER I.",
        "The Gutter\nKim Lee\nContents\nI. Rain\nII. More Rain\n",
        "DIE RINNE\n\nRoman von Kim Lee\n\nErstes Kapitel",
        "LA GOUTTIÈRE\n\npar Kim Lée\n\nPARIS\n\nTous droits réservés",
    ],
)
def test_a_title_page_goes(page):
    assert kept(f"{page}\n\n{OWN}\n") == OWN


LOOK_ALIKES = [
    "On 4 March 1788 Madison wrote:\n\nAmbition must be made to counteract ambition.",
    "On 4 June 2024 at 9:30 Mr Patel wrote:\n\nI shall come today.\n\nHe never came.",
    "Am 4. Juni 2024 um 9:30 schrieb ich dem Vermieter:\n\nDas Dach tropft. Er kam nie.",
    "Le 4 juin 2024 à 9:30, j'ai écrit au syndic :\n\nle toit fuit. Personne n'est venu.",
    "Op 4 juni 2024 om 9:30 schreef ik aan de verhuurder:\n\nhet dak lekt. Hij kwam niet.",
    "Here is the route.\n\nFrom: Leeds\nTo: York\nDate: 3 March, 10:15\n\nBring a coat.",
    "From: the start it was clear.\n\nNothing more was said.",
    "Van: where are you?\n\nAn: at home.",
    "We found that x > y -- and said so.",
    "The valve opens at anything\n> 3 bar, so keep clear of it.",
    "I lost again\n\n>:( and it was my serve",
    "It came.\n\n-- forwarded by a neighbour, as it turned out, who had kept it.\n\nI was glad.",
    "The ferry left.\n\n--\n\nThe End",
    "The ferry left.\n\n--\n\nPart Two\n\nIt came back empty, and nobody could say why.",
    "It rained.\n\n-- \n\nIn the morning it had stopped. We went out.",
    "It rained.\n\n* * *\n\nThe gulls came back\nAnd nobody fed them",
    "See you then.\n\nThanks,\n\nKim",
    "See you then.\n\nThanks,\nKim\nDon't forget the milk",
    "See you then.\n\nCheers\n\nRing me on 01632 960 001 if you are late.",
    "Lieber Sam,\n\ndiese Nachricht ist vertraulich und nur für dich. Zeig sie niemandem.",
    "Sam,\n\nThis message is confidential. I sent the last one in error, and I am sorry.",
    "Sam,\n\nSent from my sickbed",
    "Sam,\n\nSent from my phone, so this is short: the roof is off.",
    "Warning: the ladder outside is broken. The link to the new one is below.",
    "Sam,\n\nPlease take me off the mailing list, or tell me how to unsubscribe: k@example.org.",
    "I read it on Project Gutenberg.\n\nEnd of Project Gutenberg is what they fear, he says.",
    "WE KNOW WHERE YOU LIVE\nPAY THE MONEY\nBY FRIDAY\nOR ELSE\n",
    "Dear Sam,\n\nBy Friday I want the roof on.\n\nKim",
    "Shopping List\n\nEggs\n\nMilk\n\nand anything else that you can think of.",
]


@pytest.mark.parametrize("prose", LOOK_ALIKES)
@pytest.mark.parametrize("is_mail", [False, True])
def test_prose_that_only_looks_like_those_stays_whole(prose, is_mail):
    assert kept(prose, is_mail) == " ".join(prose.split())


def test_a_writer_may_go_on_below_a_forwarded_message():
    forwarded = (
        f"----- Forwarded message from Sam -----\n{THEIRS}\n----- End forwarded message -----"
    )
    assert kept(f"Look.\n\n{forwarded}\n\n{OWN}") == f"Look. {OWN}"


def test_a_result_says_when_most_of_a_file_was_removed():
    reply = f"No.\n\n> {THEIRS}\n> {THEIRS}"
    assert [each.code for each in read(reply).warnings] == ["mostly-removed"]
    assert not read(f"{OWN}\n\n> {THEIRS}").warnings


@given(st.text("ab >-:\n\fFrom@1", max_size=80))
def test_whatever_is_removed_is_counted(text):
    document = read(text)
    assert document.text.count("a") == text.count("a") or document.removed
