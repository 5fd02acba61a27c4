import { dependentsOf } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import type { Alternative } from '@/lib/engine/artifacts/design'
import type { Research } from '@/lib/engine/artifacts/research'
import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import { code, countOf, listOf, shortened } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Choice } from './choose-files'
import { shortId } from './from-precedent'

type Option = Omit<Alternative, 'id'>

interface Situation extends Choice {
  brief: Brief
  research: Research | null
  snapshot: Snapshot
}

/** Up to `wanted` other ways that the repository itself shows. Where it shows none, they are left to people. */
export function alternativesFor(situation: Situation, wanted: number): Option[] {
  const [shape, ...shapes] = otherShapes(situation)
  const all = [otherStore, existingMember].flatMap((find) => find(situation))
  return [...all, ...(shape ? [shape] : []), ...otherPlaces(situation), ...shapes]
    .slice(0, wanted)
    .map(({ name, tradeOff }) => ({ name: shortened(name, LIMITS.titleCharacters), tradeOff }))
}

function otherStore({ brief, research }: Situation): Option[] {
  const known = externalServicesIn(research?.stack.map(({ name }) => name).join(' ') ?? '')
  const wanted = externalServicesIn(brief.prose).find((service) => service.stores && !known.includes(service))
  const present = research?.stack.find(({ kind }) => kind === 'data')?.name.replace(/ (?:driver|client)$/, '')
  if (!wanted || !present) return []
  const tradeOff = `${present} is already in the stack, so there is nothing new to run. It would carry load that ${wanted.name} would have taken off it.`
  return [{ name: `Use ${present} instead of ${wanted.name}`, tradeOff }]
}

/** For new code: the existing file that comes closest to doing it. */
function existingMember({ files, passedOver }: Situation): Option[] {
  const closest = passedOver.find(({ role, why }) => role === 'core' && why.startsWith('matches'))
  if (files[0]?.intent !== 'create' || !closest) return []
  return [
    { name: `Extend ${closest.path} instead`, tradeOff: `It ${closest.why}, so it may take this with no new file.` },
  ]
}

/** Past changes like this one that went through other files. */
function otherShapes({ files, precedents }: Situation): Option[] {
  return precedents.flatMap(({ commit, subject, modified }) => {
    const others = modified.filter((path) => !files.some((file) => file.path === path))
    if (others.length * 2 <= modified.length) return []
    return {
      name: `Follow ${shortId(commit)}, “${shortened(subject, 120)}”`,
      tradeOff: `That change went through ${listOf(others.map(code), 3)}, which this design leaves as ${others.length > 1 ? 'they are' : 'it is'}.`,
    }
  })
}

function otherPlaces({ files, passedOver, snapshot }: Situation): Option[] {
  const rivals = passedOver.filter(({ role }) => role === 'core').slice(files[0]?.intent === 'create' ? 1 : 0)
  return rivals.map(({ path, why }) => {
    const importers = dependentsOf(path, snapshot).length
    const reach = importers > 0 ? ` ${countOf(importers, 'file imports', 'files import')} it.` : ''
    return {
      name: `Make the change in ${path}`,
      tradeOff: `It ${why}, though less clearly than the planned files.${reach}`,
    }
  })
}
