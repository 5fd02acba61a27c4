import type { StackItem } from '@/lib/engine/artifacts/research'
import type { Snapshot } from '@/lib/repo/snapshot'
import { dependenciesIn } from './manifest'

const DEPLOYMENTS: [string, RegExp, string][] = [
  ['Helm', /(?:^|\/)Chart\.yaml$/, 'Deploys to Kubernetes with Helm'],
  ['Kubernetes', /^(?:deploy\/)?(?:k8s|kubernetes)\/.*\.ya?ml$/, 'Deploys to Kubernetes'],
  ['Terraform', /(?:^|\/)main\.tf$/, 'Infrastructure is declared in Terraform'],
  ['Docker', /^(?:docker\/)?Dockerfile$/i, 'Ships as a Docker image'],
  ['Vercel', /^vercel\.json$/, 'Deploys to Vercel'],
  ['Netlify', /^netlify\.toml$/, 'Deploys to Netlify'],
  ['Fly.io', /^fly\.toml$/, 'Deploys to Fly.io'],
  ['Cloudflare Workers', /^wrangler\.(?:toml|jsonc?)$/, 'Runs on Cloudflare Workers'],
]
const SERVERS: Record<string, string> = {
  postgres: 'PostgreSQL',
  mysql: 'MySQL',
  mariadb: 'MariaDB',
  redis: 'Redis',
  mongo: 'MongoDB',
}

export async function findDeployment(
  paths: string[],
  snapshot: Snapshot,
): Promise<{ stack: StackItem[]; constraints: string[] }> {
  const stack: StackItem[] = []
  const constraints: string[] = []
  const compose = paths.find((path) => /^(?:docker-)?compose\.ya?ml$/.test(path))
  if (compose) {
    const images = dependenciesIn((await snapshot.read(compose)) ?? '', /image: *["']?(\w+)(?::(\d[\d.]*))?/g)
    for (const [image, name] of Object.entries(SERVERS)) {
      const found = images.find((each) => each.name === image)
      if (found) stack.push({ name, version: found.version, kind: 'data', source: compose })
    }
  }
  for (const [name, pattern, constraint] of DEPLOYMENTS) {
    const source = paths.find((path) => pattern.test(path))
    if (!source) continue
    stack.push({ name, version: null, kind: 'tooling', source })
    constraints.push(`${constraint} (${source})`)
  }
  return { stack, constraints }
}
