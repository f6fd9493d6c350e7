//! With no known names, each country's own romanisation.

use super::*;

/// `examples` are `name=spelling`, joined by commas.
fn assert_spelt(from: &str, to: &str, examples: &str) {
    let target = world(to).with_names_in(from.parse().unwrap());
    let target = target.with_sources(&[Source::Composed]).unwrap();
    let pairs = examples.split(',').map(|it| it.trim().split_once('=').unwrap());
    let spelt = pairs.map(|(name, right)| (target.translate(name).best.unwrap().text, right));
    assert_eq!(spelt.filter(|it| it.0 != it.1).collect::<Vec<_>>(), []);
}

#[test]
fn bulgarian_follows_the_law_of_2009() {
    let examples = "Търговище=Targovishte, София=Sofia, Ямбол=Yambol, Кърджали=Kardzhali,
        Хасково=Haskovo, Кюстендил=Kyustendil, Враца=Vratsa, Стара Загора=Stara Zagora";
    assert_spelt("bg", "en", examples);
}

#[test]
fn serbian_gets_its_own_latin_letters_in_any_language() {
    for to in ["en", "de", "fr"] {
        assert_spelt("sr", to, "Ђурђево=Đurđevo, Љиг=Ljig, Чачак=Čačak, Сврљиг=Svrljig, Ниш=Niš");
    }
}

#[test]
fn russian_follows_bgn_pcgn_without_its_marks() {
    let examples = "Елизово=Yelizovo, Чапаевск=Chapayevsk, Юрьевец=Yuryevets, Щёлково=Shchelkovo,
        Грозный=Groznyy, Хабаровск=Khabarovsk, Тверь=Tver, Йошкар-Ола=Yoshkar-Ola";
    assert_spelt("ru", "en", examples);
}

#[test]
fn ukrainian_follows_the_resolution_of_2010() {
    let examples = "Алушта=Alushta, Борщагівка=Borshchahivka, Згорани=Zghorany, Ґалаґан=Galagan,
        Єнакієве=Yenakiieve, Їжакевич=Yizhakevych, Кадиївка=Kadyivka, Йосипівка=Yosypivka,
        Стрий=Stryi, Корюківка=Koriukivka, Яготин=Yahotyn, Знам'янка=Znamianka";
    assert_spelt("uk", "en", examples);
}

#[test]
fn greek_follows_elot_743() {
    let examples = "Ναύπλιο=Nafplio, Εύβοια=Evvoia, Αγγελοχώρι=Angelochori, Ψυχικό=Psychiko,
        Λουτράκι=Loutraki, Μπάλα=Bala, Τέμπη=Tempi, Διυλιστήρια=Diylistiria";
    assert_spelt("el", "en", examples);
}

#[test]
fn georgian_follows_the_system_of_2002_without_its_marks() {
    assert_spelt("ka", "en", "მცხეთა=Mtskheta, ზუგდიდი=Zugdidi, ჭიათურა=Chiatura, ჯვარი=Jvari");
}

#[test]
fn korean_follows_the_revised_romanization() {
    let examples = "백마=Baengma, 신라=Silla, 별내=Byeollae, 해돋이=Haedoji, 같이=Gachi, 좋고=Joko,
        합덕=Hapdeok, 울릉=Ulleung, 대관령=Daegwallyeong, 압구정=Apgujeong";
    assert_spelt("ko", "en", examples);
}

#[test]
fn japanese_follows_hepburn() {
    assert_spelt("ja", "en", "ちちぶ=Chichibu, はっちょう=Hatcho, おおつか=Otsuka, ふじ=Fuji");
}

#[test]
fn chinese_follows_pinyin() {
    assert_spelt("zh", "en", "西安路=Xi'an Road, 传媒路=Chuanmei Road, 富强街=Fuqiang Street");
    #[cfg(feature = "atlas")]
    assert_spelt("zh", "en", "蚌埠路=Bengbu Road");
}

#[test]
fn german_and_french_have_their_own_spellings_and_generic_words() {
    assert_spelt(
        "ru",
        "de",
        "Воронеж=Woronesch, Челябинск=Tscheljabinsk, улица Чехова=Tschechowa-Straße",
    );
    assert_spelt("ru", "fr", "Мурманск=Mourmansk, Пушкин=Pouchkine, улица Чехова=Rue Tchekhova");
    assert_spelt("uk", "de", "Харків=Charkiw, Житомир=Schytomyr");
}

#[cfg(feature = "atlas")]
#[test]
fn the_country_decides_the_standard() {
    let english = world("en").with_sources(&[Source::Composed]).unwrap();
    for (position, expected) in
        [((42.7, 25.3), "Hrabrino"), ((56.0, 38.0), "Khrabrino"), ((49.5, 32.0), "Khrabryno")]
    {
        assert_eq!(english.translate_at("Храбрино", at(position)).translation(), Some(expected));
    }
}

#[cfg(feature = "atlas")]
#[test]
fn a_standard_does_not_overrule_a_famous_name() {
    assert!(translation(&world("en"), "Байкал").unwrap().contains("Baikal"));
    let city = world("en").translate_at("Ηράκλειο", at((35.33, 25.14)));
    assert_eq!(city.best.unwrap().source, Source::Atlas);
}
