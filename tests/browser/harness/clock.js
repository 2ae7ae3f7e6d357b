// Puts a page's clock in a test's hands.

/** @import { User } from "./user.js" */

/** Stops the page's clock, at a moment when all that it shows has been seen. @param {User} user */
export async function stopClock({ page }) {
	await page.clock.install();
	await page.reload();
	await page.locator("#inside").waitFor();
	await page.clock.pauseAt(Date.now() + 60_000);
	// To the page that jump was a sleep, after which it makes sure of its link.
	await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
}

/** Lets the page's time pass, once the server has answered all that it was sent. @param {User} user @param {number} ms */
export async function waits({ page }, ms) {
	const roundTrip = () => page.evaluate(() => fetch("/qr.svg").then(() => {}));
	await roundTrip();
	await page.clock.runFor(ms);
	await roundTrip();
}
