//! The library for the playground's worker: a request in JSON, and a reply in JSON. `page/protocol.ts` has their types.

mod browse;
mod reply;
mod request;

use queens::{Format, Model, ModelFile, Options, Progress, Report, Result, Style};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use request::{Request, Source, Task};

/// Half of the memory that `build` lets the module have. The rest is for what cannot be estimated.
const MEMORY_BUDGET: u64 = 512 << 20;

#[wasm_bindgen]
extern "C" {
    /// The worker defines both.
    #[wasm_bindgen(js_name = onProgress)]
    fn on_progress(progress: &str);
    #[wasm_bindgen(js_name = onPanic)]
    fn on_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| on_panic(&panic.to_string())));
}

#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    let reply = match serde_json::from_str(request) {
        Ok(request) => answer(request).unwrap_or_else(|error| reply::failure(&error)),
        Err(error) => json!({ "fault": { "text": format!("a setting is not valid: {error}") } }),
    };
    reply.to_string()
}

fn answer(Request { task, source }: Request) -> Result<Value> {
    let options = Options::new().max_memory(MEMORY_BUDGET).on_progress(tell_progress);
    let question = |ask: &dyn Fn(&Model) -> Result<Report>| reply::report(&ask(&source.model()?)?);
    match task {
        Task::Catalogue => catalogue(),
        Task::Read => reply::reading(&source),
        Task::Solve => question(&|model| Ok(Report::solve(model, &model.solve(&options)?))),
        Task::Count => question(&|model| Ok(Report::count(model, &model.count(&options)?))),
        Task::Compare => question(&|model| Ok(Report::compare(model, &model.compare(&options)?))),
        Task::Explain => question(&|model| Ok(Report::explain(model, &model.explain(&options)?))),
        Task::Unique => question(&|model| Ok(Report::unique(model, &model.unique(&options)?))),
        Task::Browse { index, distinct } => browse::solution(&source, index, distinct, &options),
        Task::Grade => {
            let path = source.model()?.steps(&options)?;
            Ok(json!({ "grade": path.grade().map(|grade| grade.to_string()), "steps": path.steps().len() }))
        }
        Task::Generate { grade, seed } => {
            let (file, setup) = source.file_and_setup()?;
            let grade = grade.map(|grade| grade.parse()).transpose()?;
            reply::puzzle(file.generate(&setup, grade, &options.seed(seed))?)
        }
        Task::Repair => source.file_and_setup().and_then(|(file, setup)| reply::puzzle(file.repair(&setup, &options)?)),
        Task::Toml => Ok(json!({ "text": source.model()?.to_toml() })),
        Task::Dimacs => dimacs(&source, &options),
        Task::Show { format, print, embedded } => {
            Ok(json!({ "text": source.model()?.show(format.parse()?, &Style::new().print(print).embedded(embedded))? }))
        }
    }
}

fn tell_progress(progress: &Progress) {
    let facts = json!({
        "fraction": progress.fraction(),
        "found": progress.found().map(ToString::to_string),
        "objective": progress.objective(),
        "bound": progress.bound(),
    });
    on_progress(&facts.to_string());
}

/// The catalogue's own JSON, with the text of each model.
fn catalogue() -> Result<Value> {
    let listing = Report::catalogue().render(Format::Json, &Style::new())?;
    let mut listing: Value = serde_json::from_str(&listing).expect("a report's JSON is valid");
    for (index, name) in ModelFile::built_in_names().enumerate() {
        listing["models"][index]["text"] = ModelFile::built_in(name)?.text().into();
    }
    Ok(listing)
}

fn dimacs(source: &Source, options: &Options) -> Result<Value> {
    let mut bytes = Vec::new();
    source.model()?.formula(options)?.write_dimacs(&mut bytes).expect("memory takes any write");
    Ok(json!({ "text": String::from_utf8_lossy(&bytes) }))
}
