import os from 'node:os'
import path from 'node:path'
import { onTestFinished } from 'vitest'
import type { Remote, RemotePolicy } from '@/lib/repo/remote/remote'
import { makeRepository, type Files } from '@/lib/repo/testing/make-repository'

/** Allows loopback and the temporary folder. */
export function makePolicy(changes: Partial<RemotePolicy> = {}): RemotePolicy {
  const dataDir = path.join(os.tmpdir(), 'groundplan-unused')
  return { localRoots: [os.tmpdir()], dataDir, internalHosts: ['127.0.0.1'], ...changes }
}

export function makeRemote(location: string, changes: Partial<Remote> = {}): Remote {
  return { location, credential: null, hostKey: null, policy: makePolicy(), ...changes }
}

/** A repository that lasts until the test ends. `beside` names a place next to it that goes with it. */
export async function makeOrigin(files?: Files) {
  const origin = await makeRepository(files)
  onTestFinished(() => origin.dispose())
  return { ...origin, beside: (name: string) => path.join(path.dirname(origin.dir), name) }
}
