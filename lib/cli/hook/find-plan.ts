import { existsSync, readdirSync, statSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { readBytes } from '@/lib/cli/commands/plan-file'
import { MOST_FILE_BYTES } from '@/lib/engine/import/imported-plan'
import { refuse } from '@/lib/engine/refusal'
import type { HookAgent } from '@/lib/formats/agent-settings'
import { parsedOrNull, textAt, type HookEvent } from './event'

/** Codex records a plan twice. */
const TRANSCRIPT_BYTES = 4 * MOST_FILE_BYTES
const JUST_WRITTEN_MS = 10 * 60_000

/** A long session's transcript has hundreds of megabytes. */
async function endOf(transcript: string | undefined): Promise<Buffer | undefined> {
  const size = transcript === undefined ? undefined : statSync(transcript, { throwIfNoEntry: false })?.size
  if (transcript === undefined || size === undefined) return undefined
  const end = Buffer.allocUnsafe(Math.min(size, TRANSCRIPT_BYTES))
  const file = await open(transcript)
  const { bytesRead } = await file.read(end, 0, end.length, size - end.length).finally(() => file.close())
  return end.subarray(0, bytesRead)
}

function* lastLinesFirst(bytes: Buffer): Generator<string> {
  for (let end = bytes.length; end > 0;) {
    const start = bytes.lastIndexOf('\n', end - 1)
    yield bytes.toString('utf8', start + 1, end)
    end = start
  }
}

/** Agents write UTF-8, so no encoding is guessed. */
async function readPlanFile(file: string): Promise<string> {
  if (!existsSync(file)) refuse('not_found', `The plan’s file ${file} does not exist.`)
  return new TextDecoder().decode(await readBytes(file))
}

/** Every session's plans lie in one folder, so the file must be one that this session has named. */
async function inPlansFolder({ transcript }: HookEvent): Promise<string | undefined> {
  const folder = join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'plans')
  const files = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.md'))
    .map((name) => ({ name, written: statSync(join(folder, name)).mtimeMs }))
    .sort((a, b) => b.written - a.written)
  const said = await endOf(transcript)
  const [own, another] = files.filter(({ name, written }) =>
    said === undefined ? Date.now() - written < JUST_WRITTEN_MS : said.includes(name),
  )
  return own && (said !== undefined || !another) ? join(folder, own.name) : undefined
}

async function ofClaudeCode(event: HookEvent): Promise<string | null> {
  const { tool, plan, planFile } = event
  if (tool !== undefined && tool !== 'ExitPlanMode') return null
  // The file is what the person will see. The event's copy can be older than an edit in the same message.
  if (planFile !== undefined && existsSync(planFile)) return readPlanFile(planFile)
  if (plan !== undefined) return plan
  return readPlanFile(planFile ?? (await inPlansFolder(event)) ?? refuse('not_found', 'Claude Code sent no plan.'))
}

function proposedIn(message: string): string | undefined {
  const blocks = [...message.matchAll(/^[ \t]*<proposed_plan>(.*?)(?:<\/proposed_plan>[ \t]*$|$(?!.))/gms)]
  return blocks.at(-1)?.[1]?.trim() || undefined
}

/** Codex stops after every turn. Only a plan written since it was last spoken to counts, by the person or by a hook. */
async function ofCodex({ transcript, lastMessage }: HookEvent): Promise<string | null> {
  const inMessage = proposedIn(lastMessage ?? '')
  if (inMessage !== undefined) return inMessage
  for (const line of lastLinesFirst((await endOf(transcript)) ?? Buffer.of())) {
    const payload = (parsedOrNull(line) as { payload?: { content?: unknown } } | null)?.payload
    if (textAt(payload, 'type') === 'task_started' || textAt(payload, 'role') === 'user') break
    if (textAt(payload, 'item', 'type') === 'Plan') return textAt(payload, 'item', 'text')?.trim() ?? null
    const parts = textAt(payload, 'role') === 'assistant' && Array.isArray(payload?.content) ? payload.content : []
    const plan = proposedIn(parts.map((part) => textAt(part, 'text') ?? '').join('\n'))
    if (plan !== undefined) return plan
  }
  return null
}

async function ofGemini({ tool, planFile, cwd = '.' }: HookEvent): Promise<string | null> {
  if (tool !== undefined && tool !== 'exit_plan_mode') return null
  if (planFile === undefined) refuse('not_found', 'Gemini CLI named no plan.')
  const plans = process.env.GEMINI_PLANS_DIR || cwd
  const places = [resolve(plans, planFile), resolve(cwd, planFile), resolve(plans, basename(planFile))]
  return readPlanFile(places.find((file) => existsSync(file)) ?? planFile)
}

/** The plan that an event presents, or null if it is about something else. */
export const PLAN_FINDERS: Record<HookAgent, (event: HookEvent) => Promise<string | null>> = {
  'claude-code': ofClaudeCode,
  codex: ofCodex,
  gemini: ofGemini,
}
