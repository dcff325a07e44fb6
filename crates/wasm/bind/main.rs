//! Writes the JavaScript and the types for a compiled module: `bind MODULE NAME FOLDER`.

use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, name, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bind MODULE NAME FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
