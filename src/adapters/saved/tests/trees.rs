//! Variations, comments and labels: read from RenLib and SGF, and written as SGF.

use super::*;
use crate::domain::NodeId;

/// A RenLib file with these nodes.
pub(super) fn lib(nodes: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], nodes].concat()
}

fn sgf(saved: &SavedGame) -> String {
    String::from_utf8(saved.to_bytes(GameFormat::Sgf).unwrap().0).unwrap()
}

/// The game's SGF after the root's own properties, with no line break before a node.
fn tree_text(saved: &SavedGame) -> String {
    let text = sgf(saved).replace("\n(", "(").replace("\n;", ";");
    text.split_once("RU[0]").unwrap().1.trim_end().into()
}

#[test]
fn a_renlib_tree_opens_with_its_variations_comments_and_labels() {
    let nodes = b"\x00\x08Top\0\x78\x00\x69\x80\x11\x49\x00\x01Title\x08a]b\0A\0\x68\x20ok\0\0\x01\xc0\xef\x40\n";
    let game = opened(lib(nodes));
    assert_eq!((outline(&game).as_str(), game.notices), ("15x15 8,8 7,9 2,1", vec![]));
    assert_eq!(
        tree_text(&game.saved),
        "C[Top];B[hh](;W[ig]LB[ab:A];B[ab]C[Title\na\\]b])(;W[hg]C[ok](;B[aa])(;B[oo])))"
    );
    assert_eq!(game.saved.to_tree().moves().leaf_count(), 3);
}

#[test]
fn a_renlib_file_opens_with_a_notice_for_what_is_lost() {
    for (nodes, notice) in [
        (&b"\x78\x00\x00\x00\x69\x40"[..], Notice::Pass { move_number: 2 }),
        (b"\x78\xc0\x00\x00\x69\x40", Notice::VariationsCut { count: 1 }),
        (b"\x78\xc0", Notice::VariationsMissing),
        (b"\x78\x08\xce\xe5\0\0", Notice::CommentsNotUtf8),
    ] {
        let game = opened(lib(nodes));
        assert_eq!((outline(&game).as_str(), game.notices), ("15x15 8,8", vec![notice]));
    }
    assert_eq!(outline(&opened(lib(b"\x78\x00\x11\x02\x69\x00"))), "15x15 8,8 7,9");
}

#[test]
fn a_damaged_renlib_file_gets_the_byte_and_the_cause() {
    for (bytes, fault) in [
        (lib(b"")[..12].to_vec(), "byte 1: this RenLib file is cut off"),
        (lib(b"\x78\x00\x69"), "byte 23: this RenLib file is cut off"),
        (lib(b"\x78\x08no end"), "byte 23: this RenLib file is cut off"),
        (lib(b"\x78\x00\xf1\x40"), "byte 23: 0xf1 is not a cell of RenLib's board"),
        (lib(b"\x78\x00\x78\x40"), "byte 23: move 2: h8 is already marked"),
    ] {
        assert_eq!(open_error("g.lib", bytes), fault);
    }
}

#[test]
fn sgf_keeps_its_variations_comments_and_labels() {
    for (read, written) in [
        ("(;C[a];C[b]B[hh]LB[ig:x][hg:y:z];C[c\r\nd])", "C[a];B[hh]C[b\nc\nd]LB[ig:x][hg:y:z])"),
        ("(;(;B[hh](;W[aa])(;W[bb];B[cc]))(;B[ii]))", "(;B[hh](;W[aa])(;W[bb];B[cc]))(;B[ii]))"),
        ("(;B[hh](;W[];B[aa])(;W[bb];B[];W[cc]))", ";B[hh](;)(;W[bb]))"),
        ("(;B[hh](;W[aa])(;W[hh]C[taken]))", ";B[hh](;W[aa])(;W[hh]C[taken]))"),
        ("(;B[hh]C[\u{1b}[31mred])", ";B[hh]C[[31mred])"),
    ] {
        let saved = opened(read).saved;
        assert_eq!(tree_text(&saved), written);
        assert_eq!(sgf(&opened(sgf(&saved)).saved), sgf(&saved));
    }
    assert_eq!(tree_text(&opened(b"(;C[\xce\xe5]CA[GBK])").saved), "C[五])");
}

#[test]
fn an_edited_tree_is_written_and_keeps_the_result_of_the_same_game() {
    let saved = opened("(;RE[W+R];B[hh];W[aa])").saved;
    let mut tree = saved.to_tree();
    tree.go_to(NodeId::ROOT).unwrap();
    tree.play(Cell::new(1, 2)).unwrap();
    tree.annotation_mut().comment = "Try".into();
    assert_eq!(tree_text(&saved.clone().with_tree(&tree)), "RE[W+R](;B[hh];W[aa])(;B[ba]C[Try]))");
    tree.promote(tree.cursor());
    assert_eq!(tree_text(&saved.with_tree(&tree)), "(;B[ba]C[Try])(;B[hh];W[aa]))");
}

#[test]
fn a_variation_a_million_moves_deep_is_read_and_written() {
    let deep = lib(&[&b"\x78\xc0"[..], &b"\x11\x00".repeat(1_000_000)].concat());
    let text = sgf(&opened(deep).saved);
    assert_eq!(text.matches("[ab]").count(), 1_000_000);

    let nested = "(;B[aa](;W[bb]".repeat(100_000) + &")".repeat(200_000);
    let tree = opened(format!("(;(;B[hh]){nested})")).saved.to_tree();
    assert_eq!(tree.moves().preorder().last().unwrap().1, 200_000);
}

#[test]
fn a_tree_past_the_limit_is_refused() {
    let wide = lib(&b"\x11\xc0".repeat(2_000_001));
    assert!(open_error("g.lib", wide).ends_with("the variations have over 2,000,000 moves"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_renlib_tree_comes_back_from_sgf(
        nodes in prop::collection::vec(
            (0..15u8, 1..16u8, select(&[0, 0, 0x40, 0x80, 0xc0, 0x02][..]), "[ -~\n五]{0,5}"),
            0..30,
        ),
    ) {
        let mut bytes = Vec::new();
        for (row, col, flags, comment) in nodes {
            bytes.extend([row << 4 | col, flags | 0x08]);
            bytes.extend(comment.bytes().chain([0; 2].into_iter().skip(comment.len() % 2)));
        }
        // The main line may have a cell twice.
        if let Ok(first) = open_with("g", lib(&bytes), RuleChoice::default(), 0) {
            let second = opened(sgf(&first.saved));
            let facts = |saved: &SavedGame| {
                let tree = saved.to_tree();
                let moves = tree.moves();
                let fact = |(node, depth)| (depth, moves.cell(node), moves.annotation(node).cloned());
                (saved.clone(), moves.preorder().map(fact).collect::<Vec<_>>())
            };
            prop_assert_eq!(facts(&second.saved), facts(&first.saved));
        }
    }
}
