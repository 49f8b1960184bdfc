import { until } from "./browser.ts";

/** Opens one part of the host's panel and closes the others. Returns that part. */
export async function unfold(page, title) {
  await until(page, () => globalThis.hoik?.host.active.value && hoik.state.model.value !== null);
  const opener = page.getByRole("button", { name: "Host", exact: true });
  if (await opener.isVisible()) await opener.click();
  const fold = page.locator(".fold", { has: page.locator(`summary b:text-is("${title}")`) });
  await fold.waitFor();
  await page.evaluate(() => {
    for (const each of document.querySelectorAll(".fold")) each.open = false;
  });
  await fold.locator("> summary").click();
  return fold;
}

/** Presses the button with exactly this name. */
export function press(within, name) {
  return within.getByRole("button", { name, exact: true }).click();
}

/** Types the right passcode, and waits for the page to load again. */
export async function enterPasscode(page, passcode) {
  await page.getByLabel("Passcode").fill(passcode);
  try {
    await Promise.all([page.waitForEvent("load"), press(page, "Enter")]);
  } catch (cause) {
    const shown = await page.locator("body").ariaSnapshot();
    throw new Error(`Still shut out:\n${shown}\n${page.problems.join("\n")}`, { cause });
  }
}

/** Answers the page's question with the button of this name. */
export function confirm(page, name) {
  return press(page.getByRole("dialog"), name);
}

/** Presses a button that asks for a file, and gives it one. */
export async function chooseFile(page, button, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

/** Presses a button, and returns the bytes of the file that it saves. */
export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return await Deno.readFile(await download.path());
}
