const PLANS_INDEX = 'docs/plans/index.md'

/** Whether publishing this plan wrote the file. Such a file repeats the plan, so it is no evidence for it. */
export function isOwnFile(planKey: string | null, path: string): boolean {
  if (planKey === null) return false
  if (path === PLANS_INDEX) return true
  const name = /^docs\/(?:plans\/(?:\.[a-z]+\/)?|tasks\/)(.+)$/.exec(path)?.[1]
  return name !== undefined && name.startsWith(planKey) && /^[-./]/.test(name.slice(planKey.length))
}
