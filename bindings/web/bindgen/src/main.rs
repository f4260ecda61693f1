//! `queens-bindgen FILE.wasm DIR` does what `wasm-bindgen --target web` does. That program must have exactly the version
//! of the `wasm-bindgen` crate. This one gets it from the same lock file, and has far less to compile.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: queens-bindgen FILE.wasm DIR".into());
    };
    Ok(Bindgen::new().input_path(module).web(true)?.typescript(true).remove_name_section(true).generate(folder)?)
}
