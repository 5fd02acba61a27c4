import type { Remote } from '@/lib/repo/remote/remote'
import { RemoteError } from '@/lib/repo/remote/remote-error'

/** As GitHub, GitLab, Gitea, Bitbucket and Azure DevOps say it. */
const MAY_NOT_WRITE =
  /read.only|write access|not allowed to (?:push|upload)|permission to .* denied|error: 403|not authorized to write|denied for writing|TF401027/i
const IS_FROZEN = /\barchived\b|\bmirror repository\b/i
/** From 2.51 on, a host's git names the reason, where it used to say "failed to update ref". */
const OVERTAKEN =
  /fetch first|non-fast-forward|(?:failed to update|cannot lock) ref|incorrect old value|reference (?:already exists|does not exist)|TF401028/
const QUOTED_CHARACTERS = 400

/** The first that matches a host's words is the advice. */
const RULES: [RegExp, string][] = [
  [
    /\b(?:un)?signed\b(?!-off)|signature|unverified commit/i,
    'It asks for a signature that it knows. An admin can find the signing key, and set the committer, in the repository’s settings.',
  ],
  [
    /e-?mail|committer|\bauthor\b/i,
    'It checks who commits. An admin can set the committer in the repository’s settings.',
  ],
  [/protected|branch name|GH013|TF402455/i, 'Ask the host’s admin to let Groundplan push to groundplan/* branches.'],
]

/** What the host said, unless it repeats the credential. Over ssh, its words come without git's "remote:". */
function hostsWords(stderr: string, { credential }: Remote): string {
  const isSecret = (line: string): boolean =>
    /authorization|basic /i.test(line) || (credential?.type === 'token' && line.includes(credential.token))
  const spoken = stderr.matchAll(/^(?:remote: *|(?=(?:error|GitLab|Gitea|Forgejo):(?! failed to push)))(.*\S)/gim)
  return Array.from(spoken, ([, line = '']) => line.replace(/\p{Cc}(?:\[[\d;]*[mK])?/gu, '').trim())
    .filter((line) => !isSecret(line) && !/^(?:\w+:|[=*-]*)$/.test(line))
    .map((line) => line.replace(/^error: */i, ''))
    .join(' ')
}

function quoted(words: string): string {
  return words ? `: “${words.slice(0, QUOTED_CHARACTERS)}”` : '.'
}

function mayNotWrite({ credential }: Remote, words: string): RemoteError {
  const advice =
    credential === null
      ? 'Give it a token or a deploy key that may write'
      : `Give its ${credential.type === 'key' ? 'deploy key' : 'token'} write access, or replace it`
  const said = words && ` The host said${quoted(words)}`
  return new RemoteError('credential', `Groundplan may not push to this repository. ${advice}, in its settings.${said}`)
}

/** For a push that ended before the host looked at its commit. Fetching has just worked, so this is about writing. */
export function explainDenial(error: RemoteError, stderr: string, remote: Remote): RemoteError {
  const words = hostsWords(stderr, remote)
  const isDenied = error.problem === 'credential' || (error.problem !== 'setup' && MAY_NOT_WRITE.test(stderr))
  if (isDenied && !IS_FROZEN.test(words)) return mayNotWrite(remote, words)
  if (!isDenied && error.problem !== 'unknown') return error
  return new RemoteError('branch', `The repository refused the push${quoted(words)}`)
}

/** For a commit that the host turned down. `summary` is git's line about the branch, where Azure DevOps gives its reason. */
export function explainRefusal(summary: string, branch: string, stderr: string, remote: Remote): RemoteError {
  const reason = /\((.*)\)/.exec(summary)?.[1] ?? ''
  const said = hostsWords(stderr, remote)
  if (OVERTAKEN.test(summary) && !/exists;/.test(said)) {
    return new RemoteError('branch', `Someone else pushed to ${branch} at the same moment.`)
  }
  if (summary.includes('checked out')) {
    return new RemoteError('branch', `${branch} is checked out in that folder. Switch the folder to another branch.`)
  }
  if (summary.includes('unpacker error')) {
    return new RemoteError('setup', 'The repository could not store the commit. Check its permissions and its disk.')
  }
  const words = /^(?:VS|TF)\d+/.test(reason) || !said ? hostsWords(`remote: ${reason}`, remote) : said
  const advice = RULES.find(([pattern]) => pattern.test(words))?.[1]
  if (advice === undefined && MAY_NOT_WRITE.test(words)) return mayNotWrite(remote, words)
  return new RemoteError(
    'branch',
    `The repository refused the push to ${branch}${quoted(words)}${advice ? ` ${advice}` : ''}`,
  )
}
