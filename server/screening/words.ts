/** What this project adds to the `obscenity` package's English list, and what it excuses. */

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

/**
 * The package's entries that are part of too many names to count inside a word: Anusha, Assad,
 * Cummings, Fagan, Georgy. `SHORT` has them instead.
 */
export const AMBIGUOUS: readonly string[] = (
  "abo anal anus arse ass cum fag orgy rape scat semen tit turd"
).split(" ");

/** These count as a whole word, or joined to nothing but each other and `FILLER`. */
export const SHORT: string = any(`
  anal anus arse ass+ azz cum+ fag+ fag+[oi]ts? orgy orgies rape[dr]? raping rapist semen tits?
  titt(?:y|ies) tiddies turd cock dick cunt shit+ piss twat wank whore hoe?bag porn sex fuk+ fuc?q
  fkn fcuk stfu milf clit pube boner pedo paedo pa?edophile nazi kkk kys coon spic gook paki
  wetback nonce puta puto mierda pendejo merde putain scheiss+e fotze kurwa blyat cazzo caralho`);

/** What obscene names are padded with. */
export const FILLER: string = any(`
  s z x hole hat head face wipe bag lord king queen master man boy girl lover eater licker sucker
  lick suck sucks eat kiss kick shot slave dump dumpster stain hub star big fat dumb jack smart
  lil little tiny huge hot wet my your you off mr bull horse dog dip holy neo child gay
  i?love i?hate kill`);

/** These count anywhere in a word. */
export const ANYWHERE: string = any(`
  hitler siegheil as+hole arsehole cocksuck fag+ot niggu nigg+r molest whitepower
  killyourself`);

/** Whole words that the package's list would catch. What a `\w` stands for is judged apart. */
export const INNOCENT: string = any(`
  \\w*dick[ie]nson dick(?:son|ens|erson|ey|ie|ins|ert|mann?|e|en|ow|stein) (?:bene|red|rid|had|bur|mel|ren|mad)d?icks?
  (?:vo|vaj|goe|u)?dick(?:a|i|e|ova) \\w*[aeou]ngga\\w* bh(?:u|oo)shit dildora fuks(?:a|ova)
  cock(?:s?croft|ram|erell|erill|pit|s?comb) (?:har|ak|ik|dik|deek|rak|nik|lak|ni|i|dar|ar|ra|mok|pari[k]?|ro|yak)shit
  shi+take shit(?:al|ala|ara|anshu|ij|iz|o|ou|ole|rit|ta|tu|suke) bich babich \\w{2,}[aeiour]bich fu fk
  fuk(?:u|a|i(?!ng|n$)|o|e[aist])\\w* f[aeior]ck(?:e|el|en|ett|ler|ner|s)? slut(?:sk|zk)\\w+ wank(?:hede|hade|el|e|a|ar)
  (?:siri|supa|kanok|rata|ratta|patcha|patchara|nata|natta|natha|jira|wara|chana|thana|uma|am|som|sura|pim|ara|duang|kamon|piya|sasi)porn
  porn(?:thip|tip|chai|pan|pen|sak|siri|sawan|tep|thep|pimol|phan|tiwa|chanok)\\w* peniston?e? penis(?:ov|ova)
  piss?arr?o (?:monte|del)negro negro(?:ni|ponte|n|s) (?:van|klon)dyke dyke(?:s|man|ma) boob(?:alan|athi|esh)
  (?:pa|ko|ka|sa|ku)chinko? chink(?:y?a|u|i)\\w* kikelomo\\w* kikera cuck(?:field|ney) felch(?:lin|ner) retardant
  \\w{2,}lut(?:z|her|ter) \\w*fellatah \\w*h[aeiou]ntai(?:n|l)\\w* twatt nig(?:ar|am|el|ella|er|eria|erian) prn`);

/** Names of two words that would be caught if they were closed up: Ana L. */
export const INNOCENT_PAIRS: string = any(`
  (?:ana|anu|shi|chin|wan|ti|cu|fa|ni|pak|bic|naz|kik|put|ped|sem|fu)\\W+[a-z] an\\Wal
  na\\Wzi pu\\Wt[ao] ki\\Wke pa\\Wki se\\Wmen an\\Wus as\\Ws who\\Wre`);
