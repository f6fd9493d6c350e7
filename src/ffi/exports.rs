//! The header's rules on failures, NULL and arrays, stated once for all functions.

/// Defines C functions from Rust's syntax. `tools/header.rs` declares them by the same rules.
///
/// | Written as | In C |
/// |---|---|
/// | `-> Checked<T>` | returns a status, and has a last argument `error`. `T` is `()`, or the status of a call that works |
/// | `-> Filled<T>`, `-> Created<T>` | the same, after an argument `out` for a plain value or a new handle |
/// | `x: &T`, `x: &mut T` | a pointer. NULL is refused, or ignored by a setter that has no result |
/// | `items: [T; count]` | a pointer and a count, which the body sees as a slice. The function must be `unsafe` |
/// | `fn free(x: Box<T>);` | frees its argument |
///
/// A function with any other result is exported as it is written, so its pointers are `Option`s.
macro_rules! exports {
    () => {};
    ($(#[$doc:meta])* fn $name:ident $($rest:tt)*) => {
        exports!([$(#[$doc])* #[unsafe(no_mangle)] pub extern "C" fn $name] $($rest)*);
    };
    ($(#[$doc:meta])* unsafe fn $name:ident $($rest:tt)*) => {
        exports!([$(#[$doc])* #[unsafe(no_mangle)] pub unsafe extern "C" fn $name] $($rest)*);
    };
    ($head:tt $args:tt -> Checked<()> $body:tt $($rest:tt)*) => {
        checked!($args [] [] $head run() $body);
        exports!($($rest)*);
    };
    ($head:tt $args:tt -> Checked<geolect_status> $body:tt $($rest:tt)*) => {
        checked!($args [] [] $head answer() $body);
        exports!($($rest)*);
    };
    ($head:tt $args:tt -> Filled<$value:ty> $body:tt $($rest:tt)*) => {
        checked!($args [] [] $head fill(out: $value) $body);
        exports!($($rest)*);
    };
    ($head:tt $args:tt -> Created<$value:ty> $body:tt $($rest:tt)*) => {
        checked!($args [] [] $head create(out: *mut $value) $body);
        exports!($($rest)*);
    };
    ([$($head:tt)*] $args:tt -> $result:ty $body:block $($rest:tt)*) => {
        $($head)* $args -> $result $body
        exports!($($rest)*);
    };
    ([$($head:tt)*] ($handle:ident: &mut $type:ty, $($args:tt)*) $body:block $($rest:tt)*) => {
        $($head)*($handle: Option<&mut $type>, $($args)*) {
            if let Some($handle) = $handle $body
        }
        exports!($($rest)*);
    };
    ([$($head:tt)*] ($handle:ident: Box<$type:ty> $(,)?); $($rest:tt)*) => {
        $($head)*($handle: Option<Box<$type>>) { drop($handle) }
        exports!($($rest)*);
    };
}

/// Moves each argument to the list of C's arguments, and its check to the list of checks. Then defines
/// the function, which does its work inside `$boundary`.
macro_rules! checked {
    (($x:ident: [$item:ty; $count:ident] $(, $($rest:tt)*)?) [$($c:tt)*] [$($check:tt)*] $($f:tt)*) => {
        checked!(($($($rest)*)?) [$($c)* $x: *const $item, $count: usize,] [
            $($check)*
            // Without an `unsafe` block, this compiles only in an `unsafe` function.
            #[allow(unsafe_op_in_unsafe_fn)]
            let $x = array($x, $count, stringify!($x))?;
        ] $($f)*);
    };
    (($x:ident: &$($word:ident)+ $(<$life:lifetime>)? $(, $($rest:tt)*)?) [$($c:tt)*] [$($check:tt)*] $($f:tt)*) => {
        checked!(($($($rest)*)?) [$($c)* $x: Option<&$($word)+ $(<$life>)?>,] [
            $($check)* let $x = required($x, stringify!($x))?;
        ] $($f)*);
    };
    (($x:ident: $type:ty $(, $($rest:tt)*)?) [$($c:tt)*] $($f:tt)*) => {
        checked!(($($($rest)*)?) [$($c)* $x: $type,] $($f)*);
    };
    (() [$($c:tt)*] [$($check:tt)*] [$($head:tt)*] $boundary:ident($($out:ident: $value:ty)?) {$($body:tt)*}) => {
        $($head)*(
            $($c)* $($out: Option<&mut $value>,)? error: Option<&mut *mut geolect_error>,
        ) -> geolect_status {
            $boundary($($out,)? error, || { $($check)* $($body)* })
        }
    };
}
