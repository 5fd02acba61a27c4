import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { ANSWER_SCHEMAS, shapeOf } from '@/lib/drafting/llm/answers'
import { PROVIDER_KINDS, PURPOSES } from '@/lib/engine/llm/request'
import { providerModel } from './provider-model'
import { MODEL, MODEL_KEY, startModelServer } from './testing/model-server'

const PROMPT = { instructions: 'Be brief.', material: 'Größe 😀' }
const failure = (status, type, message) => ({ status, raw: JSON.stringify({ error: { type, message } }) })

describe.each(PROVIDER_KINDS)('%s', (kind) => {
  async function arrange(replies, options = {}) {
    const server = await startModelServer(kind, options)
    onTestFinished(server.stop)
    server.replies.push(...replies)
    const { address } = server
    const usual = { kind, address, model: MODEL, key: MODEL_KEY, internalHosts: ['127.0.0.1'], timeLimitMs: 30_000 }
    const ask = (changes = {}, purpose = 'design') =>
      providerModel({ ...usual, ...changes })(PROMPT, shapeOf(ANSWER_SCHEMAS[purpose]), new AbortController().signal)
    return { ...server, ask }
  }

  test.each(PURPOSES)('gets the prompt, a schema that it accepts for %s, and no tools', async (purpose) => {
    const { ask, received } = await arrange([{ says: '{}' }])
    expect(await ask({}, purpose)).toBe('{}')
    expect(received).toMatchObject([{ texts: ['Be brief.', 'Größe 😀'], schema: { type: 'object' } }])
    expect(received[0].body).not.toHaveProperty('tools')
  })

  test('is asked once more without a schema if it has no such mode', async () => {
    const { ask, received } = await arrange([{ says: 'plain' }], { hasSchemaMode: false })
    expect(await ask()).toBe('plain')
    expect(received.map(({ schema }) => Boolean(schema))).toEqual([true, false])
    expect(received[1].texts).toEqual(received[0].texts)
  })

  test.each([
    [429, 'limiting requests'],
    [402, 'out of credit'],
    [failure(400, 'invalid_request_error', 'Your credit balance is too low to access the API.'), 'out of credit'],
    [failure(400, 'invalid_request_error', 'You have reached your specified API usage limits.'), 'out of credit'],
    [failure(429, 'insufficient_quota', 'You exceeded your current quota.'), 'out of credit'],
    [failure(429, 'project_spend_limit_exceeded', 'No.'), 'out of credit'],
    [failure(400, 'budget_exceeded', 'No.'), 'out of credit'],
    [failure(429, 'rate_limit_exceeded', 'Slow down, or raise the limit at /account/billing.'), 'limiting requests'],
    [401, 'refused the key'],
    [404, 'no such model'],
    [529, 'failed (529)'],
    [307, 'redirect'],
    [{ raw: '<html>Welcome</html>' }, 'protocol'],
    [{ raw: '{"hello":1}' }, 'protocol'],
    [{ says: '{"units": [', cutOff: true }, 'ran out of room'],
    [{ says: '', declines: true }, 'declined'],
  ])('answering %j is explained, without its own words, and not retried', async (reply, words) => {
    const { ask, received } = await arrange([reply])
    const { refusal } = await ask().catch((error) => error)
    expect(refusal.message).toContain(words)
    expect(refusal.message).not.toContain(MODEL_KEY)
    expect(received).toHaveLength(1)
  })

  test('is given up on when silent, or when its answer has no end', async () => {
    const { ask } = await arrange([{ raw: ' '.repeat(2_000_001) }, 'silence'])
    await expect(ask()).rejects.toThrow('over 2 MB')
    await expect(ask({ timeLimitMs: 100 })).rejects.toThrow('did not answer within')
  })

  test('is not reached at an internal address that the operator has not listed', async () => {
    const { ask, received } = await arrange([])
    await expect(ask({ internalHosts: [] })).rejects.toThrow('GROUNDPLAN_INTERNAL_HOSTS')
    expect(received).toEqual([])
  })

  test('with no key of its own gets none from the environment', async () => {
    vi.stubEnv('ANTHROPIC_API_KEY', 'the-operators').stubEnv('OPENAI_API_KEY', 'the-operators')
    onTestFinished(() => void vi.unstubAllEnvs())
    const { ask, received } = await arrange([{ says: 'hello' }], { needsKey: false })
    expect(await ask({ key: null })).toBe('hello')
    expect(JSON.stringify(received)).not.toContain('the-operators')
  })
})
