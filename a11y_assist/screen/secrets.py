"""Finds password fields and drops their values."""

import re
from collections.abc import Hashable

from a11y_assist.screen.element import Element
from a11y_assist.screen.widgets import Widget
from a11y_assist.screen.words import id_words

_SECRET = re.compile(
    r"pass(word|wd|code|phrase|wort)|\b(pass|pwd?|psw|m?pin(code)?|cv[vc]\d?|csc|otp|secret|security code)\b"
    r"|contraseña|mot de passe|senha|wachtwoord|hasło|şifre|kata sandi|mật khẩu|пароль"
    r"|密码|密碼|パスワード|暗証番号|비밀번호"
    r"|كلمة (ال)?(مرور|سر)|סיסמה|पासवर्ड|(?<![a-z])pin(?![a-z])",
    re.IGNORECASE,
)
_DOTS = "•●*·∙"


class SecretFields:
    """Remembers password fields, so that one stays secret after "Show password" clears its flag."""

    def __init__(self) -> None:
        self._seen: set[Hashable] = set()

    def withhold(self, field: Element) -> None:
        """Drops the value of a secret field, and any echo of it in the field's own subtree."""
        if not (field.shown_as_dots or field.secret or _says_secret(field) or self._seen & _identities(field)):
            return
        self._seen |= _identities(field)
        value, field.text, field.secret = field.text, "", True
        if not value or value == field.hint:
            return
        field.text_withheld = True
        if field.hint or not value.strip(_DOTS):
            field.secret_length = len(value)
        for node in field.walk():
            if value in node.description:
                node.description = node.description.replace(value, "").strip(" ,")
            if value in node.text:
                node.text = ""


def _says_secret(field: Element) -> bool:
    labels = [" ".join(id_words(field.resource_id)), field.hint, field.description]
    # Compose puts a field's label in a child, and TextInputLayout gives the id and hint to a wrapper.
    labels += [child.text for child in field.children if child.text != field.text]
    for wrapper in (field.parent, field.parent and field.parent.parent):
        if wrapper and wrapper.box.height < 2 * field.box.height and wrapper.widget is not Widget.FIELD:
            labels += [" ".join(id_words(wrapper.resource_id)), wrapper.hint]
    return any(_SECRET.search(label) for label in labels)


def _identities(field: Element) -> set[Hashable]:
    if field.resource_id:
        return {(field.package, field.hint, field.resource_id)}
    # The keyboard moves a field without changing its path; an error message changes its path without moving it.
    path = tuple(node.branch for node in (field, *field.ancestors()))
    return {(field.package, field.hint, "path", path), (field.package, field.hint, "box", field.box)}
