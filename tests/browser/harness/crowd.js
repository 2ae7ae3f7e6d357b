// A class of scripted players. They speak /api/v1 from one tab, since Node 18 has no WebSocket.

/** @import { TestServer } from "./server.js" */

const FIRST = "Mohammed Aaliyah Bartholomew José Priyanka Li Christopher Zoë Oluwaseun Maximilian Ng".split(" ");
const LAST = "Ali Alim Kuznetso Fernández O'Neil".split(" ");

/** Of 5 to 20 characters, and some differ only at the end. After the first 55 they are numbered. @param {number} count */
export const classList = (count) =>
	Array.from({ length: count }, (_, at) =>
		`${FIRST[at % FIRST.length]} ${LAST[Math.floor(at / FIRST.length)] ?? at}`.slice(0, 20),
	);

/** They sign up or join in, and answer only while they are told to play. @param {TestServer} server @param {string[]} names */
export async function crowd(server, names) {
	// The sign-in page has nothing to draw, and so leaves the processor to the test.
	const { tab } = await server.openPage({});
	await tab.evaluate(async (names) => {
		/** @param {string} name */
		const join = (name) =>
			new Promise((joined) => {
				const socket = new WebSocket(`ws://${location.host}/api/v1/play`);
				const send = (/** @type {object} */ message) =>
					socket.readyState === socket.OPEN && socket.send(JSON.stringify(message));
				const token = Array.from({ length: 64 }, () => Math.floor(Math.random() * 16).toString(16)).join("");
				/** @type {{id: number, is_automatic: boolean, answers: string[], amount: object | null} | null} */
				let open = null;
				/** @type {import("../../../server/web/types.js").GreedyView | null} */
				let greedy = null;
				const member = { name, socket, plays: false, answer };
				function answer() {
					if (greedy?.question && member.plays) {
						const choice = greedy.pot < 4 + ((names.indexOf(name) * 7) % 29) ? "stay" : "bank";
						send({ greedy: { choose: { question: greedy.question.id, choice } } });
						greedy = null;
					}
					if (!open || !(member.plays || open.is_automatic)) return;
					const text = open.amount
						? `${5 + Math.floor(Math.random() * 5)}`
						: open.answers.at(Math.random() < 0.7 ? 0 : -1);
					send({ answer: { question: open.id, text } });
					open = null;
				}
				socket.onopen = () => send({ name, token });
				socket.onmessage = ({ data }) => {
					const message = JSON.parse(data);
					if (message.type === "welcome") send({ sign_up: true });
					else if (message.type === "reply" || message.type === "refused") joined(member);
					else if (message.type === "greedy") {
						greedy = message.view;
						if (greedy?.phase === "gathering" && !greedy.is_in) send({ greedy: { join: null } });
						answer();
					} else if (message.type === "table") {
						open = message.question;
						answer();
					}
				};
			});
		const members = [];
		for (const name of names) members.push(await join(name));
		Object.assign(window, { members });
	}, names);
	return {
		/** @param {boolean} plays */
		play: (plays) =>
			tab.evaluate((plays) => {
				for (const member of Reflect.get(window, "members")) Object.assign(member, { plays }).answer();
			}, plays),
		/** @param {string[]} names */
		drop: (names) =>
			tab.evaluate((names) => {
				for (const { name, socket } of Reflect.get(window, "members")) if (names.includes(name)) socket.close();
			}, names),
	};
}
