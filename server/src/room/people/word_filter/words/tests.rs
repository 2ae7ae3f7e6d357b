use std::iter::empty;

use super::*;

/// `texts` are parted by semicolons.
fn check(are_rude: bool, texts: &str) {
    let misjudged = texts.split("; ").filter(|it| is_rude(it, empty()) != are_rude);
    assert_eq!(Vec::from_iter(misjudged), [""; 0]);
}

#[test]
fn an_insult_is_seen_through_any_disguise() {
    check(
        true,
        "sh1t; ＦＵＣＫ; fück; b1tch; сосk; Phuck; fck [bot]; a$$; a55; sh!t; f**k; fvck; fxck; f@@k; bi+ch; ɗick; 🖕",
    );
    check(
        true,
        "f u c k; F.U.C.K; f!u!c!k; d*i*c*k; shi t; Hit Ler; Mr fu ck 2; s h 1 t; you are a d i c k; f-u-c-k this",
    );
    check(true, "fuuuuck; shiiit; asssss; diiick; KKKK");
    check(
        true,
        "xXfuckXx; Shitlord; Dickhead; Big Dick; BigDick69; xxdickxx; qqqassqqq; dicksipper; bullshit",
    );
    check(true, "Hitler; KKK; Penis X; Dickson sh1t; you retard; kill yourself; Shital is sh1t");
}

#[test]
fn a_part_of_a_real_name_is_no_insult() {
    check(
        false,
        "Min-jun; Ji-ho; Dong-hyun; Kevin Ho; Xiaodong; Anushka; Ngata; Analyn; Kim Min-jun",
    );
    check(
        false,
        "Cassandra; Hassan; Dickson; PHÚC; shital patel; Assunção; Akshit; Yamashita; Hancock",
    );
    check(
        false,
        "Nguyễn Hoàng Phúc; Fukuda; Siriporn; Nazir; Titus; Wang Long; Bich; Semenov; Essex; Bonner; Sass",
    );
    check(false, "София; თამარ; ศศิธร; 李明; José; =1+1; hold20 [bot]; Ann455");
}

#[test]
fn nor_are_words_that_happen_to_stand_together() {
    check(false, "Adam N; Anna L.; Ana L; Natasha T; Ng Ali; Shi Ting; Fu Kai; Tim S");
    check(false, "let's hit; who're you; my pen is gone; it was hit or miss; go ok; as soon as");
}

#[test]
fn nor_is_the_talk_of_the_games() {
    check(
        false,
        "I rolled a 5 so I hold; I got a 5, so I hit; a 5 should do; on 5 hit; a 5 5; 4 5 5; 455",
    );
    check(
        false,
        "bet $55, won 69 to 42; $455; 4 $5 $5; anyone for craps?; you pig; I hit and bust",
    );
    check(
        false,
        "join 9P9P; Good game, Shital!; that's Dickson's table; pass the dice; 2*3; *sigh*",
    );
}

#[test]
fn nor_is_any_number_in_it() {
    for number in 0..1000 {
        let lines =
            ["a N so I hold", "on N hit", "N% to win", "bet $N", "Ns left", "+N", "#N", "Nx"];
        check(false, &lines.join("; ").replace('N', &number.to_string()));
    }
}

#[test]
fn nor_is_ordinary_talk_in_other_languages() {
    check(
        false,
        "sexto turno; je suis en retard; spelet är slut; cum merge; hoe kunt u; сор; der Fuchs",
    );
}

#[test]
fn a_classmate_can_be_called_by_their_name_and_by_nothing_worse() {
    let in_class = |line| is_rude(line, ["Dick van Dyke"].into_iter());
    assert_eq!(["well played Dick!", "you dickhead", "d i c k"].map(in_class), [false, true, true]);
}

#[test]
fn every_rude_entry_is_found_as_it_is_written() {
    let entries = ANYWHERE.iter().chain(&*WHOLE).chain(&*PHRASES);
    check(true, &Vec::from_iter(entries.copied()).join("; "));
}
