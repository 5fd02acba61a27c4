import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { projectRoot } from '@/lib/cli/project-root'
import type { Fetcher } from '@/lib/client/live/hold-stream'

interface Flight {
  encodeReply: (value: unknown) => Promise<string | FormData>
  createFromReadableStream: (stream: ReadableStream, options: object) => Promise<{ a: Promise<unknown> }>
}

// React's own encoding of an action's arguments and answer, from the copy that Next ships.
const flight = createRequire(import.meta.url)(
  'next/dist/compiled/react-server-dom-turbopack/cjs/react-server-dom-turbopack-client.edge.production.js',
) as Flight
const NO_MODULES = { serverConsumerManifest: { moduleMap: null, moduleLoading: null, serverModuleMap: null } }

let manifest: { node: Record<string, { exportedName: string }> } | undefined

export class FailedAnswer extends Error {
  constructor(
    what: string,
    readonly status: number,
  ) {
    super(`${what} was answered with status ${status}.`)
  }
}

function actionId(name: string): string {
  const build = path.resolve(projectRoot, process.env.GROUNDPLAN_NEXT_DIR || '.next')
  manifest ??= JSON.parse(readFileSync(path.join(build, 'server/server-reference-manifest.json'), 'utf8')) as {
    node: Record<string, { exportedName: string }>
  }
  const [id] = Object.entries(manifest.node).find(([, { exportedName }]) => exportedName === name) ?? []
  if (id === undefined) throw new Error(`The build has no action named ${name}.`)
  return id
}

/** Calls a server action as the page at `page` does. */
export async function callAction(fetcher: Fetcher, page: string, name: string, input: unknown): Promise<unknown> {
  const response = await fetcher(page, {
    method: 'POST',
    headers: { Accept: 'text/x-component', 'Next-Action': actionId(name) },
    body: await flight.encodeReply([input]),
  })
  if (!response.ok || !response.body) throw new FailedAnswer(name, response.status)
  return (await flight.createFromReadableStream(response.body, NO_MODULES)).a
}
