// Answers lines of JSON, [route, fields], with the installed package.

import { createInterface } from "node:readline";
import { InputError, load } from "ttt-solver";

const solver = await load();
for await (const line of createInterface({ input: process.stdin })) {
  const [route, fields] = JSON.parse(line);
  const answer = await solver[route](fields).catch((error) => {
    if (error instanceof InputError) return { detail: error.message, code: error.code };
    throw error;
  });
  console.log(JSON.stringify(answer));
}
