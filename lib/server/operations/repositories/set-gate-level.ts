import { z } from 'zod'
import { ENFORCEMENTS, enforcementOf, GATE_RULES, gatePolicySchema, GATES } from '@/lib/engine/gates/gate'
import { refuse } from '@/lib/engine/refusal'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'

export const setGateLevel = workspaceOperation({
  name: 'setGateLevel',
  role: 'admin',
  input: repositoryInput.extend({ gate: z.enum(GATES), level: z.enum(ENFORCEMENTS) }),
  workspaceOf: byRepository,
  run: (call, { repositoryId, gate, level }) =>
    changeRepository(call, repositoryId, async (tx, { name, gatePolicy }) => {
      const rule = GATE_RULES[gate]
      if (enforcementOf(gate, { [gate]: level }) !== level) {
        refuse(
          'invalid',
          `${rule.name} is at least ${rule.enforcement}. A repository can raise a gate’s level, but not lower it.`,
          { field: 'level' },
        )
      }
      const policy = gatePolicySchema.parse(gatePolicy)
      const from = enforcementOf(gate, policy)
      if (from === level) return null
      await tx.repository.update({ where: { id: repositoryId }, data: { gatePolicy: { ...policy, [gate]: level } } })
      return {
        type: 'repository.gate-level-changed',
        summary: `made the gate ${rule.name} ${level} for ${name}`,
        details: { gate, from, to: level },
      }
    }),
})
