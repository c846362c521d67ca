// Questions for the engine, which is either the server that sent this page or WebAssembly in workers.

import { language, say } from "./words.js";

/** The engine understood the question and refuses it. */
export class Refusal extends Error {}

const SEARCHES = new Set(["think", "hint", "offer", "analyse", "review", "values"]);
const hasServer = document.querySelector("meta[name=engine]")?.getAttribute("content") === "server";

/**
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function post(body, signal) {
  const response = await fetch("api", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    signal,
  });
  return response.text();
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  // Not compileStreaming: a plain file server may not know the media type.
  const response = await fetch("zeka.wasm");
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A worker that answers one question at a time. */
class Desk {
  /** @type {Worker | undefined} */
  worker;
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();

  /**
   * @param {string} body
   * @param {AbortSignal} [signal] ends the worker, for nothing else can interrupt a search
   */
  ask(body, signal) {
    const answer = this.queue.then(() => this.exchange(body, signal));
    this.queue = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {string} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  async exchange(body, signal) {
    const module = await (compiled ??= compile()).catch((error) => {
      compiled = undefined;
      throw error;
    });
    signal?.throwIfAborted();
    const worker = (this.worker ??= new Worker("worker.js"));
    return new Promise((resolve, reject) => {
      const fail = () => {
        signal?.removeEventListener("abort", fail);
        worker.terminate();
        this.worker = undefined;
        reject(new Error("the worker has stopped"));
      };
      signal?.addEventListener("abort", fail);
      worker.onerror = fail;
      worker.onmessage = ({ data }) => {
        signal?.removeEventListener("abort", fail);
        resolve(data);
      };
      worker.postMessage({ module, body });
    });
  }
}

// With a desk of their own, the rules never wait for a search.
const [rules, searches] = [new Desk(), new Desk()];

/**
 * @template {keyof Answers} Op
 * @param {Op} op
 * @param {object} question
 * @param {AbortSignal} [signal] once it is aborted, no answer is delivered
 * @returns {Promise<Answers[Op]>}
 */
export async function ask(op, question = {}, signal) {
  const body = JSON.stringify({ op, lang: language(), ...question });
  let answer;
  try {
    if (hasServer) answer = JSON.parse(await post(body, signal));
    else answer = JSON.parse(await (SEARCHES.has(op) ? searches.ask(body, signal) : rules.ask(body)));
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error(say(hasServer ? "noServer" : "noEngine"), { cause });
  }
  signal?.throwIfAborted();
  if (typeof answer.error === "string") throw new Refusal(answer.error);
  return answer;
}

/**
 * Runs a task, and tells `onFailure` what went wrong unless it was merely called off.
 * @param {() => Promise<unknown>} task
 * @param {(text: string, error: unknown) => void} onFailure
 */
export async function attempt(task, onFailure) {
  try {
    await task();
  } catch (error) {
    const text = complaint(error);
    if (text !== null) onFailure(text, error);
  }
}

/**
 * What to tell the user about a failure; null for work that was merely called off.
 * @param {unknown} error
 */
function complaint(error) {
  if (error instanceof DOMException && error.name === "AbortError") return null;
  if (error instanceof Refusal || (error instanceof Error && error.cause)) return error.message;
  throw error;
}
