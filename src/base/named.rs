//! The enums whose values users choose by name.

/// Defines such an enum, with what messages call one of its values. The names are in lower case with hyphens.
macro_rules! named_enum {
    ($noun:literal, $(#[$attribute:meta])* pub enum $name:ident $variants:tt) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(strum::AsRefStr, strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case", parse_err_ty = $crate::base::error::Error, parse_err_fn = $name::unknown)]
        $(#[$attribute])*
        #[non_exhaustive]
        pub enum $name $variants

        impl $name {
            fn unknown(name: &str) -> $crate::base::error::Error {
                $crate::base::error::Error::unknown($noun, name, <$name as strum::VariantArray>::VARIANTS)
            }
        }
    };
}

pub(crate) use named_enum;
