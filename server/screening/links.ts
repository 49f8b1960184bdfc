/** Finds addresses that would lead an audience elsewhere. */
import { withoutLeet } from "./folding.ts";

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

/** The endings that make a domain even behind a disguised dot. */
const PLAIN = any("com net org gg tv io xyz ru info biz app dev xxx ly cc");
/** The endings that make one behind a real dot. */
const ENDINGS = any(`
  edu gov site online shop store club live link top fun vip win bet pro lol wtf porn sex cam click
  tech space website stream chat games? blog news page cloud art bio one world today money cash
  casino download icu buzz onion social zip video fans gift email network digital studio run me
  co uk us ca au nz eu de fr es it nl be ch at se no dk fi pl cz sk hu ro bg gr pt ie ua tr il ir
  in pk cn jp kr tw hk sg my id ph vn th br ar mx cl pe za ke to ai sh ws fm am im gl gd tk ml ga
  cf gq pw su st is ee lt lv la li nu vc ac cx`);
/** Endings that are also names, or parts of names, when they are written like them: Minh.Ly. */
const NAME_LIKE = /\b[A-Z][a-z]+\.(?:Ly|Li|La|Le|De|To|No|In|Ai|Su|Im|Ng|Art|Win|Cam|Cash)\b/g;
/** An initial or a title is no domain: J.Co, Dr.No. */
const TITLE = any("[a-z] dr mr mrs ms mx st sr jr mc sir prof lt sgt capt");
const SERVICES = any(`
  discord twitch ttv youtube yt tiktok instagram insta ig snapchat snap telegram tg whatsapp kick
  twitter facebook fb patreon paypal venmo cashapp roblox reddit gg tv`);
/** Those that are no word and nobody's initials, so that a word beside one is a handle. */
const BRANDS = any(`
  discord twitch ttv youtube tiktok instagram insta snapchat telegram whatsapp twitter facebook
  patreon paypal venmo cashapp`);
const END = "(?![a-z])";
const DOT = String.raw`(?:[\s_-]*[[({<]?\s*(?:dot|punto)\s*[\])}>]?[\s_-]*|` +
  String.raw`\s*[[({<]\s*\.?\s*[\])}>]\s*|\s+\.\s*|[,·•∙・*])`;

/** Addresses so short, or so well known, that nothing excuses them. */
const CERTAIN = new RegExp(
  [
    String.raw`h[tx]{2}ps?(?![a-z])|:\/\/|\bwww`,
    String.raw`\b(?:t\.me|t\.co|g\.co|bit\.ly|cutt\.ly)${END}|only[\W_]*fans|tinyurl|linktr\W*ee`,
    String.raw`\b(?:discord[\W_]*gg|twitch[\W_]*tv)${END}`,
    String.raw`\b${SERVICES}\s*(?:[/\\@]|:(?![)(]))\s*@?\w{3}`,
    String.raw`\b(?:bit\W*ly|youtu\W*be|t\W+me)\/\w`,
    String.raw`\b\d{1,3}(?:\.\d{1,3}){3}\b`,
    String.raw`[a-z\d]{2}\.[a-z]{2,}\/\w`,
    String.raw`[\p{L}\d][^\p{L}\d]+com${END}(?! [a-z])`,
    String.raw`\w\. ?c ?o ?m${END}(?! [a-z])|\w{2}\. (?:gg|tv|io|xyz|ru|net|org)$`,
    String.raw`[\p{L}\d]\.+(?:com|net|org)${END}`,
  ].join("|"),
  "u",
);
/** Handles, mailboxes and phone numbers. A sentence may name a service, so only a short text counts. */
const CONTACT = new RegExp(
  [
    String.raw`(?<!\S)@\w{3}|\w#\d{4}\b|\w(?:@| at )(?:gmail|hotmail|outlook|yahoo|icloud)`,
    String.raw`^[\W_]*${BRANDS}[\W_]+\S{3,}$|^\S{3,}[\W_]${BRANDS}[\W_]*$|^ttv\S{3}|\S{3}ttv$`,
    String.raw`^.{1,16} on (?:${BRANDS}|ig|yt|snap)(?: \S+)?$`,
    String.raw`\+\d(?:[ ().-]{0,2}\d){8}|\b\d{3}[ .-]\d{3}[ .-]\d{4}\b|(?<![\w.,])\d{10,13}\b`,
  ].join("|"),
);
const DOMAIN = new RegExp(
  String.raw`[\p{L}\d](?<!(?:^|[^\p{L}\d-])${TITLE})` +
    String.raw`(?:\.(?:${PLAIN}|${ENDINGS})|${DOT}${PLAIN}|\s+dot\s+${ENDINGS})${END}|` +
    String.raw`dot[\s_-]*(?:com|net|org)${END}`,
  "u",
);

/** Closes up "e v i l . c o m". */
function closedUp(text: string): string {
  return text.replace(/(?<!\S)\S(?: \S(?!\S)){2,}/g, (run) => run.replaceAll(" ", ""));
}

/** @param text As `fold` gives it. */
export function hasLink(text: string): boolean {
  const plain = closedUp(text.replace(/\s+/g, " "));
  if (CONTACT.test(plain.replace(/(?<=[a-z])YT$/, " youtube").toLowerCase())) return true;
  return [...new Set([plain, withoutLeet(plain)])].some((reading) =>
    CERTAIN.test(reading.toLowerCase()) ||
    DOMAIN.test(reading.replace(NAME_LIKE, "name").toLowerCase())
  );
}
