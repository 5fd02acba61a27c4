import { type ChildProcess, spawn } from 'node:child_process'
import { devNull } from 'node:os'
import { dirname, resolve } from 'node:path'
import { GitError } from './git-error'

export interface GitCommand {
  /** A bare repository or the top of a work tree. Leave out for commands that need none, such as clone. */
  gitDir?: string
  /** The subcommand and its options. Only text written in this project, or a checked number or id, belongs here. */
  args: readonly string[]
  /** Refs, URLs and anything else from outside. They follow `--end-of-options`. */
  values?: readonly string[]
  /** They follow `--` and are never read as patterns. */
  paths?: readonly string[]
  stdin?: string | Uint8Array
  /** Passed in the environment, so never visible among the arguments. Every protocol is off until allowed here. */
  config?: Readonly<Record<string, string>>
  env?: Readonly<Record<string, string>>
  /** Defaults to two minutes. */
  timeoutMs?: number
  signal?: AbortSignal
  onStderr?: (text: string) => void
  /** Exit codes besides 0 that are an answer, such as 1 from grep. */
  okExitCodes?: readonly number[]
  /** For commands that start a transport such as ssh, so that stopping git ends that too. */
  ownProcessGroup?: boolean
}

const DEFAULT_TIMEOUT_MS = 120_000
const KEPT_STDERR_CHARACTERS = 8_000
const INHERITED_VARIABLES = ['PATH', 'TMPDIR', 'SystemRoot']

/** These outrank a repository's own config, which could otherwise name programs to run. */
const BASE_CONFIG = {
  'core.hooksPath': devNull,
  'core.fsmonitor': 'false',
  'core.askPass': '',
  'credential.helper': '',
  'log.showSignature': 'false',
  'protocol.allow': 'never',
  'gc.auto': '0',
  'maintenance.auto': 'false',
  'safe.directory': '*',
}

function environmentFor(command: GitCommand): NodeJS.ProcessEnv {
  const config = Object.entries({ ...BASE_CONFIG, ...command.config })
  const variables: Record<string, string | undefined> = {
    LC_ALL: 'C',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: devNull,
    GIT_ATTR_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_NO_LAZY_FETCH: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_CONFIG_COUNT: String(config.length),
  }
  for (const name of INHERITED_VARIABLES) variables[name] = process.env[name]
  config.forEach(([key, value], index) => {
    variables[`GIT_CONFIG_KEY_${index}`] = key
    variables[`GIT_CONFIG_VALUE_${index}`] = value
  })
  // Without a ceiling, a plain folder would be answered for by whichever repository lies above it.
  if (command.gitDir !== undefined) variables.GIT_CEILING_DIRECTORIES = dirname(resolve(command.gitDir))
  return { ...variables, ...command.env } as NodeJS.ProcessEnv
}

function argumentsFor({ gitDir, args, values = [], paths = [] }: GitCommand): string[] {
  return [
    ...(gitDir === undefined ? [] : ['-C', resolve(gitDir)]),
    ...args,
    ...(values.length > 0 ? ['--end-of-options', ...values] : []),
    ...(paths.length > 0 ? ['--', ...paths] : []),
  ]
}

function startFailure(error: NodeJS.ErrnoException): GitError {
  return error.code === 'ENOENT'
    ? new GitError('git-missing', 'git is not installed, or is not on the PATH. Install git, then try again.')
    : new GitError('failed', `git could not be started: ${error.message}`)
}

function exitFailure(command: GitCommand, stderr: string, exitCode: number | null): GitError {
  if (command.gitDir !== undefined && /^fatal: (not a git repository|cannot change to)/m.test(stderr)) {
    const message = `${command.gitDir} is not a git repository. Give the top folder of a clone, or a bare repository.`
    return new GitError('not-a-repository', message, stderr, exitCode)
  }
  const lastLine = stderr
    .trim()
    .split(/[\r\n]+/)
    .at(-1)
  return new GitError('failed', `git ${command.args[0]} failed: ${lastLine || 'no reason given'}`, stderr, exitCode)
}

/** Ends git, and closes its pipes so that a transport helper it started cannot keep the caller waiting. */
function stop(child: ChildProcess, isGroupLeader: boolean): void {
  const isRunning = child.exitCode === null && child.signalCode === null
  try {
    if (isGroupLeader && isRunning && child.pid !== undefined) process.kill(-child.pid)
  } catch {
    // The group ended by itself in the meantime.
  }
  child.kill()
  child.stdout?.destroy()
  child.stderr?.destroy()
}

/** Runs git and yields its output as it comes. Leaving the loop early ends the process. */
export async function* streamGit(command: GitCommand): AsyncGenerator<Buffer, void> {
  const { signal, timeoutMs = DEFAULT_TIMEOUT_MS } = command
  const cancelled = (): GitError => new GitError('cancelled', `git ${command.args[0]} was cancelled.`)
  if (signal?.aborted) throw cancelled()
  const args = argumentsFor(command)
  if (args.some((argument) => argument.includes('\0'))) {
    throw new GitError('failed', 'A name given to git holds a NUL character. Remove it, then try again.')
  }

  const detached = command.ownProcessGroup === true && process.platform !== 'win32'
  const child = spawn('git', args, { env: environmentFor(command), detached, windowsHide: true })
  let failure: GitError | undefined
  let stderr = ''
  const interrupt = (reason: GitError): void => {
    failure ??= reason
    stop(child, detached)
  }
  const onAbort = (): void => interrupt(cancelled())
  const timer = setTimeout(() => {
    const message = `git ${command.args[0]} was stopped after ${Math.ceil(timeoutMs / 1000)} s. Try again.`
    interrupt(new GitError('timed-out', message, stderr))
  }, timeoutMs)
  signal?.addEventListener('abort', onAbort)
  child.on('error', (error) => interrupt(startFailure(error)))
  const closed = new Promise<number | null>((done) => child.on('close', done))
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-KEPT_STDERR_CHARACTERS)
    command.onStderr?.(text)
  })
  // git may exit before it has read its input; the exit code then tells the story.
  child.stdin.on('error', () => undefined).end(command.stdin)

  try {
    try {
      yield* child.stdout
    } catch (error) {
      if (!failure) throw error
    }
    const exitCode = await closed
    if (failure) throw failure
    if (exitCode !== 0 && !command.okExitCodes?.includes(exitCode ?? -1)) throw exitFailure(command, stderr, exitCode)
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', onAbort)
    stop(child, detached)
  }
}

/** Runs git to its end and returns all of its output. Throws a `GitError`. */
export async function runGit(command: GitCommand): Promise<Buffer> {
  const chunks: Buffer[] = []
  for await (const chunk of streamGit(command)) chunks.push(chunk)
  return Buffer.concat(chunks)
}
