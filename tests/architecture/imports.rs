//! Which file imports from which. An import through a re-export is followed to the file that
//! defines the item.

use std::collections::{BTreeMap, BTreeSet};

use syn::{Item, Type, UseTree, Visibility};

use crate::sources::{names, root, sources};

/// A module or an item, from the crate's root.
pub type Path = Vec<String>;

pub struct Crate(BTreeMap<Path, File>);

#[derive(Default)]
struct File {
    defined: BTreeSet<String>,
    /// The types that the file gives methods to, other than those of a trait.
    implemented: Vec<String>,
    /// Each name that a `use` brings in, or `*`, with its path as written.
    uses: Vec<(String, Path)>,
    /// The names among those that are not re-exported.
    private_names: BTreeSet<String>,
    /// The paths of the private `use`s, and the child modules that its code names.
    imported: Vec<Path>,
}

impl Crate {
    /// The crate whose root file is in this folder of `src`.
    pub fn read(folder: &str, root_file: &str) -> Self {
        let files = sources(folder).into_iter().filter_map(|(path, code)| {
            let inside = path.strip_prefix(root().join(folder)).unwrap().to_owned();
            let steps = inside.with_extension("");
            let steps = steps.iter().map(|step| step.to_str().unwrap().to_owned());
            let is_root = inside.as_os_str() == root_file;
            let module: Path = steps.filter(|step| step != "mod" && !is_root).collect();
            let text = std::fs::read_to_string(&path).unwrap();
            (!inside.starts_with("bin")).then(|| (module, File::parse(&text, &code)))
        });
        Self(files.collect())
    }

    pub fn imports(&self) -> BTreeSet<(Path, Path)> {
        let all = self.0.iter().flat_map(|(module, file)| {
            file.imported.iter().filter_map(|path| Some((module.clone(), self.home(module, path)?)))
        });
        all.filter(|(from, to)| from != to).collect()
    }

    pub fn is_folder(&self, module: &Path) -> bool {
        self.0.keys().any(|other| other.len() > module.len() && other.starts_with(module))
    }

    /// Each `impl Type` that is in another file than `Type`.
    pub fn stray_impls(&self) -> Vec<String> {
        let all = self.0.iter().flat_map(|(module, file)| {
            let strays = file.implemented.iter().filter(|name| !file.defined.contains(*name));
            strays.map(move |name| format!("{name} in {}", module.join("/")))
        });
        all.collect()
    }

    /// The file that defines what a path in `module` names. Other crates' items have none.
    fn home(&self, module: &[String], path: &[String]) -> Option<Path> {
        let Some((first, rest)) = path.split_first() else { return Some(module.into()) };
        let (file, child) = (self.0.get(module)?, [module, &path[..1]].concat());
        match first.as_str() {
            "crate" => self.home(&[], rest),
            "super" => self.home(module.split_last()?.1, rest),
            "self" => self.home(module, rest),
            "*" => Some(module.into()),
            _ if self.0.contains_key(&child) => self.home(&child, rest),
            _ if file.defined.contains(first) => Some(module.into()),
            _ => file.uses.iter().find_map(|(name, written)| match name.as_str() {
                _ if !self.is_ours(module, written) => None,
                "*" => {
                    let source = self.home(module, written).filter(|source| source != module)?;
                    // A glob does not bring in what its source only imports for itself.
                    let is_private = self.0[&source].private_names.contains(first);
                    if is_private { None } else { self.home(&source, path) }
                }
                _ if name == first => self.home(module, &[written, rest].concat()),
                _ => None,
            }),
        }
    }

    fn is_ours(&self, module: &[String], path: &[String]) -> bool {
        ["crate", "super", "self"].contains(&path[0].as_str())
            || self.0.contains_key(&[module, &path[..1]].concat())
    }
}

impl File {
    fn parse(text: &str, code: &str) -> Self {
        let mut file = Self::default();
        let statements =
            code.split(';').filter(|it| !it.split_whitespace().any(|word| word == "use"));
        let body: String = statements.collect();
        for item in syn::parse_file(text).unwrap().items {
            let name = match item {
                Item::Use(item) => {
                    let leaves = leaves(&item.tree, Vec::new());
                    if matches!(item.vis, Visibility::Inherited) {
                        file.imported.extend(leaves.iter().map(|(_, path)| path.clone()));
                        file.private_names.extend(leaves.iter().map(|(name, _)| name.clone()));
                    }
                    file.uses.extend(leaves);
                    continue;
                }
                Item::Mod(child) if names(&body, &child.ident.to_string()) => {
                    file.imported.push(vec![child.ident.to_string()]);
                    continue;
                }
                Item::Impl(item) if item.trait_.is_none() => {
                    if let Type::Path(of) = *item.self_ty {
                        file.implemented.push(of.path.segments.last().unwrap().ident.to_string());
                    }
                    continue;
                }
                Item::Const(item) => item.ident,
                Item::Enum(item) => item.ident,
                Item::Fn(item) => item.sig.ident,
                Item::Static(item) => item.ident,
                Item::Struct(item) => item.ident,
                Item::Trait(item) => item.ident,
                Item::Type(item) => item.ident,
                _ => continue,
            };
            file.defined.insert(name.to_string());
        }
        file
    }
}

fn leaves(tree: &UseTree, prefix: Path) -> Vec<(String, Path)> {
    let with = |step: &dyn ToString| [prefix.clone(), vec![step.to_string()]].concat();
    match tree {
        UseTree::Path(step) => leaves(&step.tree, with(&step.ident)),
        UseTree::Name(leaf) => vec![(leaf.ident.to_string(), with(&leaf.ident))],
        UseTree::Rename(leaf) => vec![(leaf.rename.to_string(), with(&leaf.ident))],
        UseTree::Glob(_) => vec![("*".into(), with(&"*"))],
        UseTree::Group(group) => {
            group.items.iter().flat_map(|it| leaves(it, prefix.clone())).collect()
        }
    }
}
