use super::*;

fn bundled(head: &[String], files: &[(&str, &str)]) -> Result<Files, BundleError> {
    let html = format!("<head>\n{}\n</head>\n<p>Hello", head.join("\n"));
    let all = files.iter().copied().chain([("index.html", html.as_str())]);
    bundle("index", &all.map(|(path, text)| (path.to_owned(), text.to_owned())).collect())
}

/// The script made from `main.js`, or why there is none.
fn script(files: &[(&str, &str)]) -> String {
    match bundled(&[MODULE.loading("main.js")], files) {
        Ok(made) => made["index.bundle.js"].clone(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_page_loads_one_script_and_one_style_sheet_with_the_rules_in_their_order() {
    let head = [STYLE_SHEET.loading("z.css"), MODULE.loading("a.js"), STYLE_SHEET.loading("a.css")];
    let made = bundled(&head, &[("a.css", "a {}"), ("z.css", "z {}"), ("a.js", "")]).unwrap();
    assert_eq!(made["index.bundle.css"], "z {}\na {}");
    let html = r#"<head>
<link rel="stylesheet" href="/page/index.bundle.css">
<script type="module" src="/page/index.bundle.js"></script>
</head>
<p>Hello"#;
    assert_eq!(made["index.html"], html);
}

#[test]
fn each_module_is_one_block_after_those_that_it_imports() {
    let made = script(&[
        ("main.js", "import \"./sub/b.js\";\nimport {\n\t$,\n\tA as B,\n} from \"./a.js\";\n$(B);"),
        ("sub/b.js", "import { $ } from \"../a.js\";\nexport async function b() {}"),
        ("a.js", "/** @type {import(\"./types.js\").F} */\nexport const $ = f;\nexport class A {}"),
        ("unused.js", "export default 1;"),
    ]);
    let expected = r#"const __exports = {};
{ // a.js
const $ = f;
class A {}
__exports["a.js"] = { $, A };
}
{ // sub/b.js
const { $ } = __exports["a.js"];
async function b() {}
__exports["sub/b.js"] = { b };
}
{ // main.js
const {  } = __exports["sub/b.js"];
const { $, A: B } = __exports["a.js"];
$(B);
__exports["main.js"] = {  };
}
"#;
    assert_eq!(made, expected);
}

#[test]
fn a_line_is_left_out_only_if_it_is_all_one_comment() {
    let kept = "/** @type {A} */ (a).b();\n/** One */ f(); /** Two */\n/**\n * Long\n */\n";
    assert!(
        script(&[("main.js", &format!("\t/** Gone */\n{kept}"))]).contains(&format!("js\n{kept}"))
    );
}

#[test]
fn what_a_block_would_get_wrong_is_refused_with_what_to_write() {
    let cases = [
        ("import a from \"./a.js\";", "write `import {"),
        ("import * as a from \"./a.js\";", "write `import {"),
        ("import { a } from \"a.js\";", "write `import {"),
        ("import { a } from \"../a.js\";", "write `import {"),
        ("/* Later. */ await import(\"./a.js\");", "write `import {"),
        ("load(import.meta.url);", "write `import {"),
        ("import { a, b } from \"./a.js\";", "does not export"),
        ("import \"./gone.js\";", "no such file"),
        ("import \"./main.js\";", "import each other"),
        ("export let count = 0;", "put `export` before"),
        ("export default 1;", "put `export` before"),
        ("export const { x, y } = point;", "put `export` before"),
        ("export { a } from \"./a.js\";", "put `export` before"),
        ("var count = 0;", "use `let`"),
    ];
    for (main, advice) in cases {
        let said = script(&[("main.js", main), ("a.js", "export const a = 1, b = 2;")]);
        assert!(said.starts_with("server/web/main.js cannot") && said.contains(advice), "{said}");
    }
}

#[test]
fn a_style_sheet_that_would_be_loaded_apart_is_refused() {
    let refusal = |line| bundled(&[line], &[("a.css", "@import \"b.css\";")]).unwrap_err();
    assert_eq!(refusal(STYLE_SHEET.loading("a.css")).file, "a.css");
    assert_eq!(refusal(r#"<link href="/page/a.css" rel="stylesheet">"#.into()).file, "index.html");
}
