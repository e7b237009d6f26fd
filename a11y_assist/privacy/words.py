"""The words by which an app names a password or another secret, in the languages that Android ships."""

import re
import unicodedata
from functools import cache, lru_cache

from a11y_assist.language.words import id_words

# Stems of "password", which count anywhere in a word: many languages inflect it or build compounds from it.
PASSWORD = (
    r"pass ?(word|code|phrase|wort|ord)|kennwort|wachtwoord|wagwoord|lösenord|lösenkod|adgangskode|kodeord|aðgangsorð"
    r"|lykilorð|salasan|tunnusluku|parool|slaptažod|jelsz[oóa]|hasł[oa]|contraseña|contrasenya|contrasinal|pasahitz"
    r"|mot de passe|palavra[- ](passe|chave)|lozink|zapork|fjalëkalim|şifre|kata (sandi|laluan)|mật khẩu|nenosiri"
    r"|neno la siri|phasiwedi|парол[ьяеиаю]|лозинк|құпия ?сөз|сырсөз|нууц ү|κωδικ\w+ πρόσβασης|συνθηματικ|գաղտնաբառ"
    r"|პაროლ|סיסמ|ססמ|كلمة (ال)?(مرور|سر)|گذرواژه|رمز ?(عبور|ورود)|کلمه ?عبور|پاس ?ورڈ|የይለፍ ቃል|पासवर्ड|পাসওয়ার্ড"
    r"|পাছৱৰ্ড|ਪਾਸਵਰਡ|પાસવર્ડ|ପାସ୍ୱାର୍ଡ|கடவுச்சொல|పాస్వర్డ్|ಪಾಸ್ವರ್ಡ್|പാസ്വേഡ|මුරපද|รหัสผ่าน|ລະຫັດຜ່ານ|စကားဝှက်"
    r"|ពាក្យសម្ងាត់|密码|密碼|口令|パスワード|パスコード|暗証番号|비밀번호"
    # These are short enough to be part of other words.
    r"|\b(senha|sandi|hesl[oa]|gesl[oa]|parol(|[aăiu]|ă\w*|ni)|sifre)\b"
)
_CODES = (
    r"\b(verification|confirmation|security|authentication|authenticator|one[ -]?time|access|backup|recovery|sms|2fa"
    r"|mfa|login|digit|factor|step) ?code|\benter (the|your) code|\bcode (that )?(we (have )?)?(sent|texted|e-?mailed)"
    r"|\b(security|secret) answer|\b(wpa\d?|wep|wi-?fi|network|security|shared|encryption) key"
    r"|\b(recovery|seed|secret|backup) ?(phrase|words|key)|mnemonic|\b(private|api) ?key"
    r"|\b(access|auth|api) ?token|(bestätigungs|verifizierungs|sicherheits|einmal|verificatie|beveiligings)code"
    r"|(verifierings|bekräftelse|engångs|säkerhets|bekræftelses|bekreftelses|engangs|sikkerhe[dt]s)kod"
    r"|(vahvistus|turva)koodi|code (de (vérification|confirmation|sécurité)|secret)|phrase (de récupération|secrète)"
    r"|c[oó]digo de (verifica|seguridad|segurança|confirma)|frase (de recupera|di recupero|semilla|secreta)"
    r"|codice di (verifica|sicurezza)|cod(ul)? de (verificare|securitate)|kod weryfikacyjny|(ověřovací|overovací) kód"
    r"|ellenőrző ?kód|(doğrulama|güvenlik) kodu|kode verifikasi|mã xác (minh|nhận|thực)|wiederherstellungs(phrase|code)"
    r"|код (подтверждения|підтвердження|из смс|из sms)|проверочный код|(сид|секретная)[- ]фраз|κωδικ\w+ επαλήθευσης"
    r"|קוד (ה)?אימות|رمز (ال)?تحقق|کد (تأیید|تایید)|ओटीपी|सत्यापन कोड|รหัสยืนยัน|验证码|驗證碼|校验码|助记词|助記詞|私钥"
    r"|(確認|認証|セキュリティ)コード|リカバリーフレーズ|인증 ?(번호|코드)|복구 구문"
    r"|пин-?код|пін-?код|\bпин\b|pin-?ko+d"
)
# Short words count only on their own, or run together as ids have them: `etpin` is a PIN, and `spinner` is not.
_BEFORE = "et|edt|edit|txt|text|input|user|login|new|old|confirm|card|atm|sim|m|t"
_AFTER = "code|number|entry|view|field|input|text|edit"
_SHORT = rf"passw|pwd|cvv|(?<![a-z])(({_BEFORE})?(pin|pw|psw|cvc|otp)({_AFTER})?|csc|totp|puk)(?![a-z])"
_LOOSE = rf"(?<![a-z])(({_BEFORE})?pass({_AFTER})?|secret)(?![a-z])"

_ORDINARY = re.compile(
    r"(?<![a-z])(e-?mail|user( ?name| ?id)?|name|nickname|phone|mobile|search|address|url|ssid)(?![a-z])"
    r"|e-?post|correo|courriel|sähköposti|benutzer|usu[aá]rio|почт|邮箱|用户名|手机号|メール|이메일",
    re.IGNORECASE,
)
_SHOW_OR_HIDE = re.compile(
    r"(?<![a-z])(show|hide|reveal|unmask|mask|visible|visibility|eye)(?![a-z])|anzeigen|verbergen|ausblenden|afficher"
    r"|masquer|mostra|ocultar|nascondi|показать|скрыть|显示|隐藏|表示",
    re.IGNORECASE,
)
_JOINERS = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u0307"))
_LONGEST_READ = 300


@cache
def _pattern(loose: bool) -> re.Pattern[str]:
    """Compiles on first use, as most screens have no field."""
    return re.compile(unicodedata.normalize("NFKC", "|".join((PASSWORD, _CODES, _SHORT, *[_LOOSE] * loose))))


@lru_cache(maxsize=256)  # many fields may share a wrapper or a caption
def names_secret(words: str, *, loose: bool = True) -> bool:
    """Tells whether the words name a secret. `loose` counts "pass" and "secret", which prose uses for other things."""
    plain = " ".join(unicodedata.normalize("NFKC", words[:_LONGEST_READ]).lower().translate(_JOINERS).split())
    return bool(plain and _pattern(loose).search(plain))


def names_ordinary(words: str) -> bool:
    """Tells whether the words name what a form asks for beside a password, such as an e-mail address."""
    return bool(_ORDINARY.search(words[:_LONGEST_READ]))


def says_show_or_hide(words: str) -> bool:
    return bool(_SHOW_OR_HIDE.search(words[:_LONGEST_READ]))


def words_of_id(name: str) -> str:
    return " ".join(id_words(name))
