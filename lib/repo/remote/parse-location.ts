import path from 'node:path'
import type { TokenCredential } from './remote'
import { RemoteError } from './remote-error'

export interface NetworkLocation {
  kind: 'https' | 'ssh'
  location: string
  /** An IPv6 address comes without its brackets. */
  host: string
  port: number
  /** A credential that was typed inside the URL. It is no part of `location`. */
  lifted: TokenCredential | null
}

export type Location = NetworkLocation | { kind: 'local'; location: string }

const SCP_LIKE = /^(?:([^@/:]+)@)?(\[[\da-f:]+\]|[^@/:[\]]+):(.+)$/i
const HOST = /^(?:\w[\w.-]*|\[[\da-f:]+\])$/i
const SSH_USER = /^\w[\w.+-]*$/
const EXAMPLES = 'such as https://github.com/team/project.git or git@github.com:team/project.git'

function wrong(message: string): never {
  throw new RemoteError('location', message)
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

function checkedHost(host: string): string {
  if (!HOST.test(host)) wrong(`That address has no valid host name. Copy the clone URL, ${EXAMPLES}.`)
  return host.toLowerCase().replace(/^\[|\]$/g, '')
}

function checkSshParts(user: string, repositoryPath: string): void {
  if (user !== '' && !SSH_USER.test(user)) wrong('That ssh user name is not valid. On most hosts it is "git".')
  if (/^[-:]/.test(repositoryPath)) wrong(`That is not a repository’s address. Copy the clone URL, ${EXAMPLES}.`)
}

function parseUrl(text: string): NetworkLocation {
  if (!URL.canParse(text)) wrong(`That is not a valid URL. Copy the clone URL, ${EXAMPLES}.`)
  const url = new URL(text)
  const host = checkedHost(url.hostname)
  const pathname = url.pathname.replace(/\/+$/, '')
  if (pathname === '') wrong(`That URL names a host but no repository. Copy the whole clone URL, ${EXAMPLES}.`)
  const [user, password] = [decoded(url.username), decoded(url.password)]

  if (url.protocol === 'ssh:') {
    if (password !== '') wrong('An ssh URL cannot carry a password. Remove it, and give a key instead.')
    checkSshParts(user, pathname)
    const location = `ssh://${user && `${user}@`}${url.host.toLowerCase()}${pathname}`
    return { kind: 'ssh', location, host, port: Number(url.port || 22), lifted: null }
  }
  // A token may stand alone before the "@", so a name without a password is a secret too.
  const lifted: TokenCredential | null = user || password ? { type: 'token', username: user, token: password } : null
  return { kind: 'https', location: `${url.origin}${pathname}`, host, port: Number(url.port || 443), lifted }
}

/** Reads what a person typed as a repository's address. No message repeats it, since it may hold a credential. */
export function parseLocation(typed: string): Location {
  const text = typed.trim().replace(/^git clone\s+/, '')
  if (text === '') wrong(`Give the repository’s clone URL, ${EXAMPLES}, or a folder’s full path.`)
  if (/\p{Cc}/u.test(text)) wrong('That address has a line break or a control character in it. Copy it again.')
  if (path.isAbsolute(text)) return { kind: 'local', location: path.resolve(text) }

  const scheme = /^([a-z][a-z\d+.-]*):\/\//i.exec(text)?.[1]?.toLowerCase()
  if (scheme === 'https' || scheme === 'ssh') return parseUrl(text)
  if (scheme === 'file') wrong('For a folder, give its full path without "file://".')
  if (scheme !== undefined) wrong('Only https and ssh URLs can be connected. Use the repository’s https or ssh URL.')
  if (/^[~.]/.test(text)) wrong('Give the folder’s full path, from the top of the disk.')

  const [, user = '', host, repositoryPath] = SCP_LIKE.exec(text) ?? []
  // In "name:secret@host/path" the colon belongs to a password, which must not be stored as a path.
  if (host !== undefined && repositoryPath !== undefined && !/^[^/]*@|\s/.test(repositoryPath)) {
    checkSshParts(user, repositoryPath)
    const location = `${user && `${user}@`}${host.toLowerCase()}:${repositoryPath}`
    return { kind: 'ssh', location, host: checkedHost(host), port: 22, lifted: null }
  }
  if (/^[\w-]+(\.[\w-]+)+\/\S+$/.test(text)) return parseUrl(`https://${text}`)
  wrong(`That is not a repository’s address. Give its clone URL, ${EXAMPLES}, or a folder’s full path.`)
}

/** What to call a repository until someone says otherwise: the last part of its address. */
export function nameFromLocation(location: string): string {
  const parts = location.replace(/[/\\]?\.git\/?$/, '').split(/[/\\:]/)
  return decoded(parts.findLast((part) => part !== '') ?? 'repository')
}
