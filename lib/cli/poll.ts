import { setTimeout as delay } from 'node:timers/promises'

/** Asks until the answer is truthy. Undefined when the time is up first. */
export async function poll<T>(
  ask: () => T | undefined | false | Promise<T | undefined | false>,
  timeoutMs: number,
): Promise<T | undefined> {
  const deadline = Date.now() + timeoutMs
  for (let pause = 20; ; pause = Math.min(pause * 1.5, 200)) {
    const answer = await ask()
    if (answer) return answer
    if (Date.now() >= deadline) return undefined
    await delay(pause)
  }
}
