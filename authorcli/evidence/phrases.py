"""What mail programs, servers and publishers write, in the nine languages that have a pipeline.

Each is a regular expression's alternatives, in the order English, German, Dutch, French, Spanish,
Portuguese, Italian, Polish and Greek. `own_words` decides when a match is evidence enough.
"""

HEADER_FIELDS = {
    "sender": "From|Von|Absender|Van|Afzender|De|Expéditeur|Remitente|Remetente|Da|Mittente|Od|"
    "Nadawca|Από",
    "to": "To|An|Empfänger|Aan|À|Pour|Destinataire|Para|A|Per|Do|Adresat|Προς",
    "copy": r"B?cc|Kopie|Cci|Copie à|CCO|C[oó]pia|Ccn|U?DW|Κοιν\.?|Κοινοποίηση",
    "sent": "Sent|Gesendet|Verzonden|Verstuurd|Envoyée?(?: le)?|Enviad[oa]s?(?: e[lm])?|"
    "Inviat[oa](?: il)?|Wysłan[oea]|Στάλθηκε|Εστάλη|Απεσταλμένα|Αποστολή",
    "date": "Date|Datum|Fecha|Data|Ημερομηνία",
    "subject": "Subject|Re|Betreff|Betrifft|Onderwerp|Betreft|Objet|Sujet|Asunto|Assunto|Oggetto|"
    "Temat|Dotyczy|Θέμα",
    "other": r"Reply-To|Importance|Attachments|Message-ID|Received|Return-Path|Delivered-To|"
    r"In-Reply-To|References|X-[\w-]+|Wichtigkeit|Anlagen|Antwort an|Urgentie|Bijlagen|"
    r"Pièces jointes|Répondre à|Importancia|Datos adjuntos|Anexos|Priorità|Allegati|Ważność|"
    r"Załączniki|Συνημμένα",
}
REPLY_PREFIX = "re|fwd?|aw|wg|antw|doorst|tr|rv|res|enc|r|i|odp|pd|απ|πρθ|σχετ"
MEMO = (
    "memo|memorand(?:um|o)|memorándum|fax|(?:akten)?(?:vermerk|notiz)|hausmitteilung|rundschreiben|"
    "notitie|note de service|note interne|circular|nota interna|promemoria|notatka|"
    "υπόμνημα|σημείωμα"
)

EARLIER_MESSAGE = (
    "Original Message|Forwarded message|Forwarded by|Reply message|Ursprüngliche Nachricht|"
    "Original-?(?:nachricht|mitteilung)|Weitergeleitete Nachricht|Oorspronkelijk bericht|"
    "Origineel bericht|Doorgestuurd bericht|Message (?:d['’]origine|original|transféré|initial)|"
    "(?:Mail|Courriel) (?:original|transféré)|Mensaje (?:original|reenviado)|"
    "Mensagem (?:original|encaminhada|reencaminhada)|Messaggio (?:originale|inoltrato)|"
    "Wiadomość (?:oryginalna|przekazana)|Oryginalna wiadomość|"
    "(?:Treść )?przekazan(?:a|ej) wiadomoś|Αρχικό μήνυμα|Προωθημένο μήνυμα"
)
FORWARD_OPENING = (
    "Begin forwarded message|Anfang der weitergeleiteten (?:Nachricht|E-Mail)|"
    "Begin doorgestuurd bericht|Début du message (?:réexpédié|transféré)|"
    "Inicio del mensaje reenviado|Início da mensagem (?:re)?encaminhada|"
    "Inizio (?:del )?messaggio inoltrato|Początek przekaz\\w+ wiadomości|"
    "(?:Αρχή|Έναρξη) προωθημένου μηνύματος"
)

# "On 3 March, Sam wrote:". Some verbs end the line, and some stand before the name.
ATTRIBUTION_OPENING = "On|Am|Op|Le|El|Em|Às|No dia|A|Il|In data|W dniu|Dnia|Wiadomość napisana|Στις"
WROTE_AT_THE_END = (
    r"wrote(?: in message \S+)?|writes|said|het volgende geschreven|a écrit|écrit|escribió|escribe|"
    r"escreveu|ha scritto|scrive|napisał(?:a|\(-?a\))?|pisze|έγραψε"
)
WROTE_BEFORE_NAME = r"wrote on|schrieb|schreef|escreveu|napisał(?:a|\(-?a\))?|napisana przez|έγραψε"

FAREWELL = (
    r"(?:(?:kind(?:est)?|best|warm(?:est)?|many|with|yours|all|the|very|my|much|and|&) )*"
    r"(?:regards|rgds|wishes|thanks|thank you|sincerely|faithfully|truly|best|cheers|yours|warmly|"
    r"cordially|respectfully|love|br)(?: (?:again|yours|in advance|very much))?|"
    r"(?:\w+ ){0,4}gr(?:u(?:ß|ss)|ü(?:ß|ss)en?)|mfg|vg|lg|hochachtungsvoll|(?:vielen )?danke?|"
    r"(?:\w+ ){0,3}groet(?:en|jes)?|mvg|hoogachtend|bedankt|bien à (?:vous|toi)|"
    r"(?:bien |très )?(?:cordialement|amicalement|sincèrement|respectueusement)|"
    r"(?:\w+ )?salutations(?: \w+)?|amitiés|merci(?: d['’]avance)?|bonne journée|cdlt|"
    r"(?:\w+ ){0,3}(?:saludos?|abrazos?)(?: \w+)?|(?:muy )?(?:atenta|cordial)mente|"
    r"(?:muchas )?gracias|atenciosamente|att|(?:\w+ ){0,3}(?:cumprimentos|abraços?)|obrigad[oa]|"
    r"(?:\w+ ){0,3}salut[io]|cordialità|grazie(?: mille)?|in fede|a presto|buona giornata|"
    r"(?:\w+ )?pozdr(?:awiam|owienia)(?: \w+)?|z (?:poważaniem|wyrazami szacunku)|dziękuję|"
    r"με (?:\w+ )?(?:εκτίμηση|τιμή|χαιρετισμούς)|φιλικά|(?:σας )?ευχαριστώ(?: πολύ)?|χαιρετισμούς"
)
POSTSCRIPT = r"P\.? ?(?:P\.? ?)?[SD]\b|N\.? ?B\b|Υ\.? ?Γ\b|Post[ -]?scriptum|Postscript|Nachtrag"
# A line that has one of these is addressed to somebody, as a job title or a street is not.
PERSONAL = (
    r"I|I['’]\w+|me|my|we|our|you|your|please|don['’]t|ich|mich|mir|wir|uns|dich|dir|bitte|nicht|ik|"
    r"mij|mijn|wij|jij|je|niet|j['’]\w+|moi|nous|vous|tu|pas|yo|mi|te|ti|que|favor|eu|você|não|io|"
    r"non|che|mnie|proszę|nie|się|μου|σου|σας|να|δεν|μην"
)

SENT_FROM = (
    r"Sent (?:from|via|with|using)|Get Outlook for|(?:Gesendet|Versendet) (?:von|mit|aus)|"
    r"Von meine\w(?=.*gesendet)|Diese Nachricht wurde von(?=.*gesendet)|"
    r"(?:Verstuurd|Verzonden) (?:vanaf|vanuit|met|van|via)|Envoyé (?:de|depuis|à partir|avec)|"
    r"Enviad[oa] (?:desde|de|do|da|a partir|pelo|con|com|via)|Inviat[oa] (?:da|dal|dallo|con)|"
    r"Wysłan[eoa] (?:z|ze|przez)|(?:Στάλθηκε|Εστάλη|Αποστολή|Αποστέλλεται) (?:από|με)|"
    r"(?:Télécharge[rz]|Obtenir|Obtener|Obter|Ottieni|Scarica|Uzyskaj|Pobierz|Λήψη)"
    r"(?=.{0,25}Outlook)|Outlook (?:für|voor)"
)
DEVICE = (
    r"iPhon|iPad|iOS|Android|Galaxy|Samsung|BlackBerry|Huawei|Xperia|Pixel|Outlook|Windows|Yahoo|"
    r"Gmail|Proton|Mail\b|smart(?:ph|f)on|phone\b|mobil|tablet|Handy|móvil|celular|cellulare|κινητ"
)

THIS_MAIL = (
    r"(?:this|these|diese[sr]?|deze|dit|ce|cet|est[ea]|presente|quest[oa]|ta|ten|tej|niniejsz\w+|"
    r"αυτ\w+|παρόν\w*)\W+(?:\w+\W+){0,2}(?:e-?mail|mail|messag|communicat|transmission|Nachricht|"
    r"bericht|courri|mensa|correo|comunica|wiadomo|μήνυμ|μηνύμ)"
)
# A legal notice says that the mail is confidential, speaks of a wrong recipient, and gives orders.
CONFIDENTIAL = (
    "confiden|privileg|vertraulich|vertrouwelijk|riservat|poufn|εμπιστευτικ|απόρρητ|"
    "(?:solely|uitsluitend|exclusivamente|esclusivamente) "
)
WRONG_RECIPIENT = (
    r"intended (?:recipient|addressee)|addressee|in error|by mistake|Adressat|Empfänger|irrtümlich|"
    r"geadresseerde|per (?:abuis|ongeluk|vergissing)|ontvanger|destinat[aá][ir]|par erreur|"
    r"por (?:error?|engano)|per errore|odbiorc|omyłk|παραλήπτ|αποδέκτ|κατά λάθος"
)
NOTIFY_OR_DELETE = (
    "delete|destroy|notify|prohibited|unauthori[sz]ed|lösch|vernicht|informier|verwijder|vernietig|"
    "verboden|supprim|détrui|interdit|elimin|destru|borr[ae]|prohibid|apag|proibid|cancell|distrug|"
    "vietat|usu[nń]|zabronion|διαγρ|απαγορεύ|καταστρ"
)
# A mail server's warning says that the mail came from outside, and what not to open.
FROM_OUTSIDE = (
    "outside|extern|außerhalb|ausserhalb|buiten|extérieur|dehors|fuera|fora d|estern|fuori|spoza|"
    "zewnętrz|εκτός|εξωτερικ"
)
DO_NOT_OPEN = (
    r"\blinks?\b|attachment|Anh[äa]ng|bijlage|\bliens?\b|jointe|enlace|vínculo|adjunto|anexo|"
    r"allegat|collegament|link[ió]|załącznik|συνδέσμ|συνημμέν"
)
CAUTION = (
    "caution|warning|attention|extern|achtung|vorsicht|warnung|let op|waarschuwing|opgelet|"
    "avertissement|atención|precaución|advertencia|aviso|atenção|cuidado|attenzione|estern|uwaga|"
    "ostrzeżenie|προσοχή"
)
SERVER_LINE = (
    r"You don['’]t often get email from .{0,150}|"
    r"\[(?:external|extern[eo]?|esterno)(?: (?:e-?mail|sender|message))?\]|"
    r"(?:This e-?mail has been (?:checked|scanned) for viruses|Diese E-Mail wurde von .{0,40}Viren|"
    r"Virus-free\.) ?.{0,100}|\[\[alternative HTML version deleted\]\]"
)
LIST_FOOTER = (
    r"mailing[ -]?list|listinfo|unsubscribe|you are subscribed|abmelden|abbestellen|austragen|"
    r"abonniert|afmelden|uitschrijven|geabonneerd|liste de diffusion|désabonn|désinscri|"
    r"lista de (?:correo|distribución|discussão)|de baja|cancelar (?:a|la|tu|su) \w+ci[oó]n|"
    r"inscrição|disiscri|annullare l['’]iscrizione|lista (?:dyskusyjna|mailingowa)|wypisa|"
    r"subskryp|λίστα αλληλογραφίας|απεγγραφ"
)

BYLINE = "(?:written |a novel )?by|von|door|par|por|di|napisał|przez|υπό"
FRONT_MATTER = (
    r"(?:table of )?contents\W*$|(?:the )?author of|copyright|©|all rights reserved|"
    r"alle rechte|tous droits|todos [lo]+s d\w+os|tutti i diritti|wszelkie prawa|"
    r"isbn|"
    r"(?:first )?published (?:by|in)|printed (?:by|in)|inhalt(?:sverzeichnis)?\W*$|inhoud\W*$|"
    r"table des matières|[ií]ndice\W*$|spis treści|περιεχόμενα"
)
FIRST_CHAPTER = (
    r"(?:chapter|book|part|volume|vol\.|kapitel|hoofdstuk|chapitre|cap[ií]tulo|capitolo|rozdział|"
    r"κεφ[αά]λαιο) (?:1|I|one|the first|first|premier|prim\w+|pierwszy|Α)\b|erstes kapitel|"
    r"eerste hoofdstuk"
)
