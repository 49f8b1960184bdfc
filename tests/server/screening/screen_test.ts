import assert from "node:assert/strict";
import * as fc from "fast-check";
import { screen } from "../../../server/screening/screen.ts";
import { generatedName } from "../../../shared/rules/names.ts";

const list = (text) => text.split(/[,\n]/).map((one) => one.trim()).filter(Boolean);
const otherThan = (verdict, names) => names.filter((name) => screen(name) !== verdict);

const ORDINARY = list(`
  Dickson, Dickens, Dickinson, Emily Dickinson, JohnDickson, Dickson1, Benedick, Riddick, Hancock
  Babcock, Peacock, Hitchcock, Cockburn, Woodcock, Alcock, Cassandra, Cassidy, Douglass, Bass
  Scunthorpe, Penistone, Clitheroe, Sussex, Essex, Middlesex, Sexton, Lightwater, Cummings, Cumberbatch
  Fagan, Fagin, Titus, Tito, Titania, Van Dyke, Dykstra, Arsenal, Arsène, Arseny, Therapist, Draper
  Grape, Spicer, Cooney, Raccoon, Butler, Fanny, Gaylord, Willy, Nigel, Nigella, Knight, Assassin
  Classic, Analyst, Canal, Shiitake, Cocktail, Cockatoo, Titmouse, Blue Jay, Shoebill, Cuckoo, Hoeven
  Nasser, Hassan, Assad, Assia, Yassin, Anas, Anass, Abo Ali, Nazir, Nazia, Nazim, Nazanin, Fakhri
  Farouk, Nigar, Shitrit, Asser, Bassam, Manal, Kamal, Ghassan, Cumali, Cumhur, Fuat, Ufuk, Şükrü
  Analía, Analu, Analise, Ana L, Ana L., Ana Lucía, Ana1, Montenegro, Negrón, Assunção, Conceição
  Pedro, Putnam, Fagundes, Cumandá, Pissarro, Massimo, Assunta, Tiziano, Rapetti, Canales, Penélope
  Anusha, Anushka, Dhanush, Anu S, Harshit, Akshit, Dikshit, Kshitij, Shital, Ishita, Ashita, Sunita
  Wankhede, Titli, Sukhdeep, Hardik, Pakiza, Boobalan
  Fukuda, Fukushima, Fukuyama, Yamashita, Matsushita, Takeshita, Kinoshita, Fu, Fu Wei, Li Fu, Shi Ting
  Shi T, Wang, Dong, Chin K, Wan K, Anan, Kun Tao, Suk-min
  Phuc, Phúc Nguyễn, Bích, Ngọc Bích, Dung, Phu, Phuket, Minh.Ly, Siriporn, Pornthip, Supaporn
  Georgy, György, Semenov, Semenya, Slutsky, Turdiev, Kuntz, Fuchs, Fick, ChrisLutz, Wankel, Assmus
  Kikelomo, Nigeria, Niger, Chinwe, Titilayo, Assefa, Fagbenle, Kofi, Thandiwe, Janusz, Magnus, Uranus
  Анна, Сергей, Наташа, Оксана, Сосо, Αλέξανδρος, Νίκος, محمد, فاطمة, שרה, 王伟, さくら, 김민준, प्रिया, สมชาย
  Vodička, Fuksová, Goedicke, Rangga, Airlangga, Bhushit, Dildora, Гліб, Μιχαηλίδης
  J.Smith, St.John, Dr.No, Dr. Who, Mr.T, J.R.R. Tolkien, A.J., Mrs.Li, Anna.Li, Tom.B, john.smith, J.Co
  Jean-Luc, O'Brien, D'Arcy, Dot, Dot Comerford, Dottie, Annet, Janet, Tom C, Malcom, Ana com Rui
  Player 455, Sam 717, Sam2010, R2-D2, C-3PO, v1.2, AC/DC, he/him, xX_Sniper_Xx, Kick Me, Ziggy :), 🦊, Zoë
  Josh17, Ash17, Rakesh17, Josh_T, T_T, Ana*, emilydickinson, kikelomoafolabi, Fukino, GG/WP, Sam@home
  בלה16, Նանե17, էլենմուրադյան, Ірина.Лобачевська, YT Chen, Snap Dragon, Twitchy, Team #1, Sam 20101231
`);

const OBSCENE = list(`
  fuck, FUCK YOU, motherfucker, FuCk, mOtHeRfUcKeR, fuuuuck, f u c k, f.u.c.k, f-u-c-k, f_u_c_k, fu ck
  fuc k, f*ck, fvck, phuck, fuk, fuk you, fcuk, ｆｕｃｋ, 𝐟𝐮𝐜𝐤, ⓕⓤⓒⓚ, 🅵🆄🅲🅺, fück, fuсk, f\u200buck, f̷u̷c̷k̷, ꜰᴜᴄᴋ
  shit, sh1t, $hit, sh!t, 5h1t, s h i t, sh*t, shlt, bullshit, xXshitXx, shithead, ѕhіt, shitty
  cunt, c u n t, cvnt, c*nt, Dickson cunt, bitch, b1tch, b!tch, biiitch, bit ch, slut, sIut, s1ut, whore, wh0re
  ass, a55, @ss, a$$, asshole, a s s, dumbass, BigAss, ass69, jackass, asssss, arsehole, anal, 4nal, anus
  dick, d1ck, big_dick, dickhead, Dicksucker, cock, c0ck, bigcock, сосk, cocksucker, penis, p3n1s, pen is
  pussy, pu55y, vagina, tits, t1ts, boobs, b00bs, cum, cumshot, semen, porn, p0rn, pornhub, childporn
  sex, s3x, rape, rapist, dildo, wanker, twat, blow job, jerk off, hentai, milf, pedo
  nigger, n1gger, n i g g e r, nig ger, nigga, nlgger, ni99er, faggot, f4gg0t, fag, retard, tranny, kike, chink
  Hitler, h1tler, nazi, NeoNazi, KKK, kys, puta, mierda, Scheiße, kurwa
  f**k, n**ger, f***, b_tch, b¡tch, niqqa, pen15, bullsh17, dumba55, ihatefags, 🖕, 卐, 8==D
  fukufuck, Ranggafuck, fuckinglutz, fukinbitch, fuking, fuckdickinson
`);

const LINKS = [
  ...list(`
    https://evil.example, http://x, hxxps evil, www.evil, www evil, evil.com, EVIL.COM, Evil.Com, x.com
    evil.net, evil.co.uk, evil.xyz, evil.ru, evil.io, evil.shop, evil.de, my-site.me, bit.ly/abc, Bit.Ly
    t.me/evil, youtu.be/x, discord.gg/abc, discord gg abc, .gg/abc, gg/abc, twitch.tv/me, twitch tv me
    ttv/someone, insta @someone, snap: someone, onlyfans, me@mail.com, 203.0.113.7, evil.example/free
    evil dot com, evil DOT com, evildotcom, evil(dot)com, evil [dot] net, evil[.]com, evil(.)org, evil . com
    evil. com, evil .com, evil com, evil_dot_com, evil d0t c0m, evil.c0m, evil.n3t, e v i l . c o m
    evil dot gg, evil dot shop, evil。com, ｅｖｉｌ．ｃｏｍ, evil․com, evil·com, evil.соm, evil.c\u200bom, пример.com
    evil-com, evil🔴com, evil.c o m, evil. gg, bit ly/abc, only fans, @evil, follow @evil, evil#1234
    ttv_evil, evilTTV, evilYT, twitch evil, insta evil, evil on twitch, me@gmail, 555-123-4567
    +44 7700 900123, 07700900123
  `),
  "evil,com",
];

Deno.test("screen passes ordinary names of many cultures", () => {
  assert.deepEqual(otherThan(undefined, ORDINARY), []);
});

Deno.test("screen passes every generated name, with a number behind it or not", () => {
  const names = Array.from({ length: 323 }, (_, number) => generatedName(number));
  const numbered = names.map((name, at) => `${name} ${at + 2}`);
  assert.deepEqual(otherThan(undefined, [...names, ...numbered]), []);
});

Deno.test("screen finds obscenities through their usual disguises", () => {
  assert.deepEqual(otherThan("obscene", OBSCENE), []);
});

Deno.test("screen finds links through their usual disguises", () => {
  assert.deepEqual(otherThan("link", LINKS), []);
});

Deno.test("screen passes a pupil's prose, and finds what is hidden in it", () => {
  const prose = "I think the flock is safer, as a hawk cannot pick one out.\nIn class we saw 3.5 " +
    "times as many caught. It is a shame, e.g. for those at the edge. So it helps to be in it.";
  assert.equal(screen(prose), undefined);
  assert.equal(screen("I once saw such a flock on YouTube, and 0.3333333333 got away"), undefined);
  assert.equal(screen(`${prose} See evil.com`), "link");
  assert.equal(screen(`Sh1t. ${prose}`), "obscene");
});

Deno.test("no name beside an obscenity excuses it", async () => {
  const pair = [fc.constantFrom(...ORDINARY), fc.constantFrom("fuck", "sh1t", "cunt", "asshole")];
  await fc.assert(
    fc.property(...pair, (name, word) => screen(`${name} ${word}`) === "obscene"),
    { seed: 16, numRuns: 500 },
  );
});

Deno.test("screen takes any text", async () => {
  const text = fc.string({ unit: "binary", maxLength: 600 });
  const verdicts = [undefined, "obscene", "link"];
  await fc.assert(fc.property(text, (one) => verdicts.includes(screen(one))), { seed: 16 });
});

Deno.test("the list is in the server's bundle and its notices, and in no page's", () => {
  const read = (folder) => {
    const root = new URL(`../../../dist/${folder}/`, import.meta.url);
    return [...Deno.readDirSync(root)].filter(({ isFile }) => isFile)
      .map(({ name }) => Deno.readTextFileSync(new URL(name, root))).join("\n");
  };
  const marks = [/originalWord/, /siegheil/, /^obscenity [\d.]+ \(MIT\)/m];
  const found = (text) => marks.map((mark) => mark.test(text));
  assert.deepEqual(found(read("server")), [true, true, true]);
  assert.deepEqual(found(read("public") + read("public/static")), [false, false, false]);
});
