# ruff: noqa: E501

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from a11y_assist.fix.syntax.dart import DartFile
from a11y_assist.fix.syntax.jsx import JsxFile
from a11y_assist.fix.syntax.kotlin import KotlinFile
from tests.fix.projects import fix_all, read, sites, snapshot, strings, use_echo, write
from tests.icons import cell, guess, run, save_capture, stand_in_for_model
from tests.trees import node, text

HOME = "src/main/java/shop/ui/Home.kt"
VALUES = "src/main/res/values/strings.xml"
PAGE, SCREEN = "lib/ui/page.dart", "src/ui/Screen.tsx"


@pytest.fixture(autouse=True)
def model(monkeypatch):
    use_echo(monkeypatch)


def composable(body, name="Home"):
    imports = "import androidx.compose.material3.*\nimport androidx.compose.runtime.Composable"
    return f"package shop.ui\n\n{imports}\n\n@Composable\nfun {name}(playing: Boolean) {{\n    {body}\n}}\n"


def compose(body, **more):
    base = {"build.gradle.kts": 'android { namespace = "shop" }', VALUES: strings(remove="Delete", up="Navigate up")}
    write(base | {HOME: composable(body)} | {f"src/main/java/shop/ui/{name}.kt": it for name, it in more.items()})


def widget(body):
    return f"import 'package:flutter/material.dart';\n\nclass Page {{\n  Widget build(BuildContext context) {{\n    return {body};\n  }}\n}}\n"


def flutter(body, localised=True):
    write({"pubspec.yaml": "name: shop", PAGE: widget(body)})
    other = "import 'l10n/app_localizations.dart';\nf(BuildContext context) {\n  final l10n = AppLocalizations.of(context)!;\n  return Text(l10n.title);\n}\n"
    if localised:
        write(
            {
                "lib/main.dart": other,
                "lib/l10n/app_en.arb": '{\n  "title": "Shop",\n  "removeItem": "Delete"\n}\n',
                "lib/l10n/app_fr.arb": '{\n  "title": "Boutique"\n}\n',
                "lib/l10n/app_sv.arb": "{}",
            }
        )


def component(body, imports=""):
    native = "import { Pressable, Text, View } from 'react-native';\nimport Icon from 'react-native-vector-icons';\n"
    return f"{native}{imports}\nexport function Screen({{ playing, items }}) {{\n  return {body};\n}}\n"


def react_native(body, imports="", localised=True):
    write({"package.json": "{}", SCREEN: component(body, imports)})
    other = "import { useTranslation } from 'react-i18next';\nconst A = () => {\n  const { t } = useTranslation();\n  return <Text>{t('app.title')}</Text>;\n};\n"
    if localised:
        english = {"app": {"title": "Shop", "remove_it": "Delete"}}
        write({"src/A.tsx": other, "locales/en.json": json.dumps(english, indent=2), "locales/de.json": '{"a": "b"}'})


def test_compose_reuses_a_string_and_adds_its_imports():
    compose("IconButton(onClick = {}) { Icon(Icons.Default.Delete, contentDescription = null) }")
    (site,) = fix_all()
    assert site | {"file": HOME, "line": 8, "label": "Delete", "string": "remove", "patched": True} == site
    assert site["reason"] is None and site["confidence"] >= 0.8
    assert "contentDescription = stringResource(R.string.remove))" in read(HOME)
    assert "Composable\nimport androidx.compose.ui.res.stringResource\nimport shop.R\n\n" in read(HOME)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('IconButton({}) { Icon(Icons.AutoMirrored.Filled.ArrowBack, "") }', "ArrowBack, stringResource(R.string.up))"),
        (
            "IconButton({}) { Icon(if (playing) Icons.Filled.Pause else Icons.Filled.PlayArrow, null) }",
            ", if (playing) stringResource(R.string.a11y_pause) else stringResource(R.string.a11y_play))",
        ),
        (
            "val icon = if (!expanded) Icons.Filled.ExpandLess else Icons.Filled.ExpandMore\n"
            "IconButton({}) { Icon(icon, null) }",
            "Icon(icon, if (!expanded) stringResource(R.string.a11y_expand) else stringResource(R.string.a11y_collapse))",
        ),
        (
            'IconButton({}) { if (playing) Icon(Icons.Filled.Stop, "Halt") else Icon(Icons.Filled.Share, null) }',
            "Share, stringResource(R.string.a11y_share))",
        ),
        (
            "items(notes) { note -> Row { Text(note.title)\nIconButton({}) { Icon(Icons.Filled.Delete, null) } } }",
            'Delete, "${stringResource(R.string.remove)}, ${note.title}")',
        ),
        ('IconButton({}) { @Suppress("A") Icon(Icons.Filled.Delete, null) }', "stringResource(R.string.remove))"),
        (
            'Icon(Icons.Filled.Close, null, Modifier.clickable { query = "" })',
            "Close, stringResource(R.string.a11y_clear), Modifier",
        ),
    ],
)
def test_compose_patches(body, expected):
    compose(body)
    fix_all()
    assert expected in read(HOME)


@pytest.mark.parametrize(
    "body",
    [
        "Icon(Icons.Filled.Share, null)",
        'Button({}) { Icon(Icons.Filled.Share, null)\nText("Share") }',
        "Row(Modifier.clickable {}) { Icon(Icons.Filled.Share, null)\nTitle(note) }",
        "IconButton({}, Modifier.semantics { contentDescription = name }) { Icon(Icons.Filled.Share, null) }",
        "Row(Modifier.clearAndSetSemantics {}) { IconButton({}) { Icon(Icons.Filled.Share, null) } }",
        'NavigationBarItem(true, {}, icon = { Icon(Icons.Filled.Home, null) }, label = { Text("Home") })',
        "// IconButton({}) { Icon(Icons.Filled.Share, null) }",
    ],
)
def test_compose_leaves_alone_what_is_decorative_merged_or_cleared(body):
    compose(body)
    assert sites() == []


@pytest.mark.parametrize(("handler", "icon"), [("unlock()", "Send"), ("untrack(it)", "Close"), ("go()", "ExpandMore")])
def test_a_guess_that_the_code_leaves_open_or_contradicts_is_not_patched(handler, icon):
    compose(f"IconButton({{ {handler} }}) {{ Icon(Icons.Filled.{icon}, null) }}")
    assert [it["reason"] for it in sites()] == ["weak_guess"]


def test_two_states_do_not_get_one_guess():
    compose("IconButton({ pin() }) { Icon(if (a.at != null) Icons.Filled.PushPin else Icons.Outlined.Pin, null) }")
    assert [it["reason"] for it in sites()] == ["weak_guess"]


def test_compose_follows_wrappers_and_lists_one_that_takes_no_label():
    wrappers = """package shop.ui
@Composable
fun Round(icon: ImageVector, description: String? = null, onClick: () -> Unit) {
    IconButton(onClick) { Icon(icon, description) }
}
@Composable
fun Big(glyph: ImageVector, label: String?) = Round(glyph, label) {}
@Composable
fun Mute(icon: ImageVector) = IconButton({}) { Icon(icon, null) }
"""
    calls = 'Round(Icons.Filled.Delete) {}\nBig(Icons.Filled.Share, null)\nBig(Icons.Filled.Add, "New")\nMute(Icons.Filled.Edit)'
    compose(calls, Wrappers=wrappers)
    assert [(it["line"], it["reason"]) for it in fix_all()] == [
        (8, None),
        (9, None),
        (11, "no_parameter"),
        (9, "no_parameter"),
    ]
    assert "Round(Icons.Filled.Delete, description = stringResource(R.string.remove)) {}" in read(HOME)
    assert "Big(Icons.Filled.Share, stringResource(R.string.a11y_share))" in read(HOME)


def test_compose_multiplatform_and_literals():
    shared = "shared/src/commonMain/kotlin/Home.kt"
    button = "IconButton({}) { Icon(Icons.Filled.Share, null) }"
    uses = "import shop.gen.Res\n@Composable\nfun A() = Text(stringResource(Res.string.title))\n"
    write(
        {
            shared: composable(button),
            "shared/src/commonMain/kotlin/A.kt": uses,
            "shared/src/commonMain/composeResources/values/strings.xml": strings(title="Shop"),
            "plain/src/main/java/Home.kt": composable(f'Text("Welcome")\n{button}'),
        }
    )
    fix_all()
    assert "stringResource(Res.string.a11y_share)" in read(shared) and "import shop.gen.a11y_share\n" in read(shared)
    assert "import org.jetbrains.compose.resources.stringResource\n" in read(shared)
    assert ">Share<" in read("shared/src/commonMain/composeResources/values/strings.xml")
    assert 'Icon(Icons.Filled.Share, "Share")' in read("plain/src/main/java/Home.kt")


def test_a_file_that_does_not_parse_is_named_and_left_untouched():
    compose("IconButton({}) { Icon(Icons.Filled.Share, null) }\n    val = = (")
    before = snapshot()
    assert "Home.kt does not parse" in run("fix", "app", "--static", "--write", "--all").stderr
    assert snapshot() == before


def test_a_capture_is_traced_by_its_glyph_and_the_text_on_its_screen(monkeypatch):
    button = "IconButton({}) { Icon(Icons.Filled.Delete, null) }"
    compose(f"Text(stringResource(R.string.up))\n{button}", Other=composable(f'Text("Archive")\n{button}', "Other"))
    stand_in_for_model(monkeypatch, {cell(0): guess("Delete", icon="delete")})
    save_capture(Path("shot.xml"), node("View", cell(0), clickable=True), text("Archive", cell(1)))
    assert [(Path(it["file"]).name, it["patched"]) for it in sites("shot.xml")] == [("Other.kt", True)]


def test_review_of_the_source_outlasts_edits_and_is_what_write_applies():
    compose("IconButton({}) { Icon(Icons.Filled.Pets, null) }\nIconButton({}) { Icon(Icons.Filled.Share, null) }")
    asked = run("review", "--static", "app", answers='e Adopt "Rex"\nr\n').stdout
    assert "Home.kt:8" in asked and "1 label saved, 1 rejected" in asked
    write({HOME: "// Moved down.\n" + read(HOME)})
    assert "Nothing to review" in run("review", "--static", "app").stdout
    assert [it["reason"] for it in sites("--static", "--write")] == [None, "no_suggestion"]
    assert r">Adopt \"Rex\"<" in read(VALUES)


def test_flutter_uses_the_packages_own_lookup_and_fills_its_locales():
    flutter(
        "Row(children: [\n      IconButton(\n        icon: const Icon(Icons.delete),\n        onPressed: erase,\n      ),\n"
        "      InkWell(onTap: share, child: const Padding(padding: all, child: Icon(Icons.share))),\n    ])"
    )
    result = run("fix", "app", "--static")
    assert [it["string"] for it in fix_all()] == ["removeItem", None]
    page = read(PAGE)
    assert "        tooltip: AppLocalizations.of(context)!.removeItem,\n        onPressed: erase,\n" in page
    assert "child: Padding(padding: all, child: Icon(Icons.share, semanticLabel: AppLocalizations.of(" in page
    assert "import '../l10n/app_localizations.dart';\n" in page
    french = json.loads(read("lib/l10n/app_fr.arb"))
    assert french["a11yShare"] == "Partager" and "Machine-translated" in french["@a11yShare"]["description"]
    assert read("lib/l10n/app_en.arb").endswith('"Delete",\n  "a11yShare": "Share"\n}\n')
    assert read("lib/l10n/app_sv.arb") == "{}" and "app_sv.arb: a11yShare" in result.stderr


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("IconButton(icon: Icon(on ? Icons.pause : Icons.play_arrow))", "tooltip: on ? 'Pause' : 'Play', icon"),
        (
            "IconButton(icon: _obscurePassword ? const Icon(Icons.visibility_off) : const Icon(Icons.visibility))",
            "tooltip: _obscurePassword ? 'Show password' : 'Hide password', icon",
        ),
        (
            "ListView.builder(itemBuilder: (context, i) { final note = notes[i];\n"
            "return ListTile(title: Text(note.name), trailing: IconButton(icon: Icon(Icons.edit))); })",
            "tooltip: 'Edit, ${note.name}'",
        ),
        ("IconButton(icon: PhosphorIcon(PhosphorIconsLight.trash))", "tooltip: 'Delete', icon"),
        ("Tooltip(message: 'Mine', child: IconButton(icon: Icon(Icons.share)))", None),
        ("IconButton(icon: Icon(Icons.share, semanticLabel: 'Mine'))", None),
        ("ExcludeSemantics(child: IconButton(icon: Icon(Icons.share)))", None),
        ("InkWell(onTap: go, child: Row(children: [Icon(Icons.share), Text('Mine')]))", None),
    ],
)
def test_flutter_with_literals(body, expected):
    flutter(body, localised=False)
    found = fix_all()
    assert expected in read(PAGE) if expected else found == []


def test_flutter_follows_a_widget_of_the_apps_own():
    flutter("Round(icon: Icons.share, onTap: go)", localised=False)
    own = """class Round extends StatefulWidget {
  const Round({super.key, required this.icon, this.onTap, this.tooltip});
}
class _RoundState extends State<Round> {
  Widget build(BuildContext context) => IconButton(icon: Icon(widget.icon), tooltip: widget.tooltip);
}
"""
    write({"lib/round.dart": own})
    fix_all()
    assert "Round(icon: Icons.share, tooltip: 'Share', onTap: go)" in read(PAGE)


@pytest.mark.parametrize(
    "code", ["Widget bar() => #;", "class A extends State<B> { static const a = #; }", "f(context) { const a = #; }"]
)
def test_a_lookup_that_is_out_of_scope_is_not_used(code):
    flutter("null")
    write({PAGE: code.replace("#", "IconButton(icon: Icon(Icons.share))")})
    assert [it["reason"] for it in fix_all()] == ["no_string_access"]


def test_locale_files_with_no_known_default_are_left_alone_unless_it_is_given():
    react_native('<Pressable onPress={go}><Icon name="share" /></Pressable>')
    Path("app/locales/en.json").rename("app/locales/fr.json")
    assert [it["patched"] for it in sites()] == [False]
    assert [(it["label"], it["patched"]) for it in sites("--static", "--language", "fr")] == [("Partager", True)]


def test_an_apps_own_icon_is_only_a_picture_without_a_handler():
    body = '<Pressable onPress={go}><AppIcon name="share" /></Pressable>'
    react_native(body, "import { AppIcon } from './AppIcon';\n", localised=False)
    own = "export const AppIcon = ({ name, onPress }) => <Icon name={name} onPress={onPress} />;\n"
    write({"src/ui/AppIcon.tsx": component("null") + own})
    fix_all()
    assert '<Pressable onPress={go} accessibilityLabel="Share">' in read(SCREEN)


def test_an_apps_own_icon_button_is_not_taken_for_an_icon():
    react_native(
        '<IconButton icon="share" onPress={go} />', "import IconButton from './IconButton';\n", localised=False
    )
    own = "export default ({ icon, accessibilityLabel }) => <Pressable accessibilityLabel={accessibilityLabel}>{draw(icon)}</Pressable>;\n"
    write({"src/ui/IconButton.tsx": component("null") + own})
    fix_all()
    assert 'onPress={go} accessibilityLabel="Share"' in read(SCREEN)


def test_react_native_adds_the_hook_that_the_package_uses():
    react_native(
        '<View>\n    <Pressable onPress={go}><Icon name="trash" /></Pressable>\n'
        "    <Pressable\n      onPress={go}\n    >{playing ? <Icon name='pause' /> : <Icon name='play' />}</Pressable>\n  </View>"
    )
    fix_all()
    screen = read(SCREEN)
    assert "<Pressable onPress={go} accessibilityLabel={t('app.remove_it')}>" in screen
    assert "onPress={go}\n      accessibilityLabel={playing ? t('a11y_pause') : t('a11y_play')}\n    >" in screen
    assert screen.count("  const { t } = useTranslation();\n  return") == screen.count("'react-i18next';\n") == 1
    assert json.loads(read("locales/de.json")) == {"a": "b", "a11y_pause": "Pause", "a11y_play": "Abspielen"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<Round icon="share" onPress={go} />', '<Round icon="share" onPress={go} accessibilityLabel="Share" />'),
        (
            "items.map(item => <View><Text>{item.name}</Text><Round icon='edit' /></View>)",
            "accessibilityLabel={`Edit, ${item.name}`}",
        ),
        ('<Pressable onPress={go}><Icon name="share" /><Text>Mine</Text></Pressable>', None),
        ('<Pressable onPress={go} aria-label="Mine"><Icon name="share" /></Pressable>', None),
        ('<Pressable onPress={go} accessible={false}><Icon name="share" /></Pressable>', None),
        ('<Pressable {...items}><Icon name="share" /></Pressable>', None),
    ],
)
def test_react_native_with_literals(body, expected):
    react_native(body, "import Round from '../Round';\n", localised=False)
    own = "const Round = ({ icon, ...rest }) => <Pressable {...rest}><Icon name={icon} /></Pressable>;\n"
    write({"src/Round.tsx": component("null") + own + "export default Round;\n"})
    found = fix_all()
    assert expected in read(SCREEN) if expected else found == []


@pytest.mark.parametrize(
    ("kind", "code"), [(KotlinFile, "val a = {}\n"), (DartFile, "var a = {};"), (JsxFile, "<A {} />")]
)
@given(label=st.text(st.sampled_from("a '\"`$\\{}<&é\n"), min_size=1))
@settings(derandomize=True, max_examples=40, deadline=None)
def test_any_label_stays_one_literal(kind, code, label):
    empty = kind(Path("a"), b"")
    value = empty.spell_argument("a", empty.quoted(label)) if kind is JsxFile else empty.quoted(label)
    parsed = kind(Path("a"), code.format(value).encode())
    assert parsed.editable and not any(it in str(parsed.root) for it in ("interpolation", "substitution"))


def test_the_built_in_model_names_common_icons(monkeypatch, tmp_path):
    monkeypatch.undo()
    names = {"ArrowBack": "Navigate up", "Delete": "Delete", "Search": "Search", "Settings": "Settings"}
    monkeypatch.chdir(tmp_path)
    compose("\n".join(f"IconButton({{}}) {{ Icon(Icons.Filled.{name}, null) }}" for name in names))
    assert [(it["label"], it["patched"]) for it in sites()] == [(label, True) for label in names.values()]


def test_moko_resources_in_another_module():
    base = "i18n/src/commonMain/moko-resources/{}/strings.xml"
    uses = "import shop.i18n.MR\nimport shop.ui.i18n.stringResource\n@Composable\nfun A() = Text(stringResource(MR.strings.a))\n"
    compose("\n".join(f"IconButton({{}}) {{ Icon(Icons.Filled.{it}, null) }}" for it in ("Share", "Delete")), A=uses)
    write({base.format("base"): strings(a="Shop", erase="Delete"), base.format("de"): strings(a="Laden")})
    fix_all()
    assert "stringResource(MR.strings.erase)" in read(HOME) and "stringResource(MR.strings.a11y_share)" in read(HOME)
    assert "import shop.i18n.MR\nimport shop.ui.i18n.stringResource\n" in read(HOME)
    assert ">Share<" in read(base.format("base")) and ">Teilen<" in read(base.format("de"))


def test_the_strings_of_another_module_under_an_alias():
    uses = "import shop.words.R as WordsR\n@Composable\nfun A() = Text(stringResource(WordsR.string.a))\n"
    compose("IconButton({}) { Icon(Icons.Filled.Delete, null) }", A=uses)
    write({"words/build.gradle": "namespace 'shop.words'", f"words/{VALUES}": strings(a="Shop", erase="Delete")})
    fix_all()
    assert "stringResource(WordsR.string.erase)" in read(HOME) and "import shop.words.R as WordsR\n" in read(HOME)


def test_react_intl():
    react_native('<Pressable onPress={go}><Icon name="share" /></Pressable>', localised=False)
    other = "import {useIntl} from 'react-intl';\nconst A = () => {\n  const intl = useIntl();\n  return intl.formatMessage({id: 'app.title', defaultMessage: 'Shop'});\n};\n"
    write({"src/A.tsx": other, "i18n/en.json": '{"app.title": "Shop"}'})
    fix_all()
    assert "{intl.formatMessage({id: 'a11y_share', defaultMessage: 'Share'})}" in read(SCREEN)
    assert "const intl = useIntl();" in read(SCREEN) and json.loads(read("i18n/en.json"))["a11y_share"] == "Share"


def test_strings_in_typescript_are_reused_but_not_added_to():
    buttons = "".join(f'<Pressable onPress={{go}}><Icon name="{it}" /></Pressable>' for it in ("trash", "share"))
    react_native(f"<View>{buttons}</View>", localised=False)
    table = "const strings = {\n  title: `Shop`,\n  list: { 'erase': 'Delete' },\n} as const\nexport default strings\n"
    other = "import strings from './locales/en';\nconst A = () => <Text>{strings.title}</Text>;\n"
    write({"src/A.tsx": other, "src/locales/en.ts": table})
    assert [it["reason"] for it in fix_all()] == [None, "no_string_access"]
    assert "accessibilityLabel={strings.list.erase}" in read(SCREEN) and read("src/locales/en.ts") == table
    assert "import strings from '../locales/en';" in read(SCREEN)
