import re
from pathlib import Path

import pytest

from a11y_assist.fix import SourceIndex
from a11y_assist.fix.project import Project
from a11y_assist.fix.snippets import code_for
from a11y_assist.fix.syntax.kotlin import KotlinFile
from a11y_assist.fix.tracing import Tracer
from a11y_assist.fix.xml_file import parse_xml
from a11y_assist.results import Finding, Remedy, Severity
from a11y_assist.screen import Box, Widget
from tests.fix.projects import layout, strings, write
from tests.icons import guess


def finding(widget, rule="missing-label", remedy=Remedy.LABEL, box=(0, 0, 9, 9), **details):
    return Finding(rule, Severity.ERROR, Box(*box), "", class_name=f"android.widget.{widget}", remedy=remedy, **details)


def code(*arguments, varies=False, **details):
    return "\n".join(piece.code for piece in code_for(finding(*arguments, **details), varies=varies))


@pytest.mark.parametrize("remedy", Remedy)
@pytest.mark.parametrize("details", [{}, {"suggestion": guess("Tom's <b>", copied=True), "row_text": "Tom"}])
def test_all_code_parses_and_defines_the_strings_that_it_names(remedy, details):
    for widget in Widget:
        pieces = code_for(finding(widget, remedy=remedy, **details))
        for where, text in pieces:
            if where in ("Layout", "strings.xml"):
                parse_xml(Path(), layout(f"<View {text}/>" if where == "Layout" else text).encode())
            else:
                wrapped = text if "fun " in text else f"fun f() {{\n{text}\n}}"
                assert KotlinFile(Path(), f"{wrapped}\n".encode()).editable, text
        whole = "\n".join(piece.code for piece in pieces)
        assert pieces and all(f'name="{name}"' in whole for name in re.findall(r"string[/.](\w+)", whole))


def test_code_fits_the_kind_of_control():
    assert 'android:contentDescription="@string/a11y_add"' in code("ImageButton", suggestion=guess("Add"), varies=True)
    assert "Switch(checked, onCheckedChange = null)" in code("Switch", remedy=Remedy.MERGE)
    assert "importantForAccessibility" not in code("Switch", remedy=Remedy.MERGE)
    assert "RadioButton(" in code("RadioButton", row_text="Tea") and "Icon" not in code("SeekBar")
    assert "clearAndSetSemantics" not in code("RecyclerView", remedy=Remedy.UNFOCUS)
    assert "stringResource" not in code("ImageButton", resource_id="shop:id/go")
    assert code("ImageButton") != code("ImageButton", box=(9, 9, 20, 20))
    faint = {"remedy": None, "evidence": {"passing_foreground": "#595959"}}
    assert "textColorHint" in code("EditText", "text-contrast", **faint)
    assert "app:tint" not in code("LinearLayout", "image-contrast", **faint)


def test_with_the_source_it_is_for_the_real_site_and_string():
    menu = layout('<item android:id="@+id/go" />').replace("LinearLayout", "menu")
    write({"res/menu/main.xml": menu, "res/values/strings.xml": strings(find="Search")})
    found = finding("TextView", resource_id="shop:id/go", suggestion=guess("Search"))
    tracer = Tracer(Project(SourceIndex(Path("app"))))
    assert code_for(found, tracer) == [(f"{Path('app/res/menu/main.xml')}:2", 'android:title="@string/find"')]
