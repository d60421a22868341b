//! Views of global memory that fit tiles, as text.

use std::sync::LazyLock;

use regex_lite::Regex;

static TILE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^!pto.tile_buf<(\w+), (\d+x\d+)x([^,>]+)(?:, valid=([\d?x]+))?(.*)>$").unwrap()
});
static VIEW: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^!pto.partition_tensor_view<((?:\d+x)+)([^,>]+)(.*)>$").unwrap());

pub fn element_of_view(ty: &str) -> Option<&str> {
    Some(VIEW.captures(ty)?.get(2)?.as_str())
}

/// Ops that define `name` as a dense partition of type `ty` behind `pointer`.
pub fn view(name: &str, pointer: &str, ty: &str) -> String {
    let parts = VIEW.captures(ty).unwrap();
    let sizes =
        Vec::from_iter(parts[1].split_terminator('x').map(|size| size.parse::<usize>().unwrap()));
    let mut text = String::new();
    let mut list = |part: &str, number: &dyn Fn(usize) -> usize| {
        let names = (0..sizes.len()).map(|at| {
            text += &format!("{name}_{part}{at} = arith.constant {} : index\n", number(at));
            format!("{name}_{part}{at}")
        });
        Vec::from_iter(names).join(", ")
    };
    let inner = |at: usize| if parts[3].contains("<dn>") { &sizes[..at] } else { &sizes[at + 1..] };
    let (shape, strides) =
        (list("size", &|at| sizes[at]), list("stride", &|at| inner(at).iter().product()));
    let (zeros, whole) = (list("offset", &|_| 0), ty.replace("partition_", ""));
    format!(
        "{text}{name}_whole = pto.make_tensor_view {pointer}, shape = [{shape}], strides = [{strides}] : {whole}
        {name} = pto.partition_view {name}_whole, offsets = [{zeros}], sizes = [{shape}] : {whole} -> {ty}"
    )
}

/// The type of the partition that a tile is loaded from or stored to, if there is a plain one.
pub fn view_for(tile: &str, is_load: bool) -> Option<String> {
    let parts = TILE.captures(tile)?;
    let (shape, layout) = (parts.get(4).map_or(&parts[2], |valid| valid.as_str()), &parts[5]);
    let order = match (&parts[1], layout.contains("blayout=col_major"), layout.contains("slayout"))
    {
        ("vec", true, false) => ", #pto.layout<dn>",
        ("vec", false, false) => "",
        ("mat", true, true) if is_load && !layout.contains("fractal") => "",
        ("acc", ..) if !is_load => "",
        _ => return None,
    };
    let is_static = shape.split('x').all(|size| size.parse().is_ok_and(|size: usize| size > 0));
    is_static.then(|| format!("!pto.partition_tensor_view<{shape}x{}{order}>", &parts[3]))
}

/// For a factor, the type of the tile through which it is loaded.
pub fn staged_in_mat(tile: &str) -> Option<String> {
    let parts = TILE.captures(tile).filter(|parts| ["left", "right"].contains(&&parts[1]))?;
    let ty = format!(
        "!pto.tile_buf<mat, {}x{}, blayout=col_major, slayout=row_major>",
        &parts[2], &parts[3]
    );
    (!parts[2].starts_with("1x")).then_some(ty)
}
