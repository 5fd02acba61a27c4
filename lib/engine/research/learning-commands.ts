import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { personActing, record, type Handlers } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { slug } from '@/lib/engine/slug'
import { learningSchema } from './saved-learning'

const MOST_LEARNINGS = 50

export const learningCommandSchemas = [
  z.object({ type: z.literal('saveLearning'), learning: learningSchema }),
  z.object({ type: z.literal('removeLearning'), learningId: idSchema }),
] as const

function unusedSlug(wanted: string, used: string[]): string {
  let free = wanted
  for (let count = 2; used.includes(free); count++) free = `${wanted}-${count}`
  return free
}

export const learningHandlers: Handlers<typeof learningCommandSchemas> = {
  saveLearning(turn, { learning }) {
    const { key, savedLearnings } = turn.plan
    if (savedLearnings.length >= MOST_LEARNINGS) {
      refuse('too_large', `A plan can save at most ${MOST_LEARNINGS} learnings. Remove one first.`)
    }
    if (savedLearnings.some(({ title }) => title.toLowerCase() === learning.title.toLowerCase())) {
      refuse('conflict', 'This plan has already saved a learning with that title. Choose another.', { field: 'title' })
    }
    savedLearnings.push({
      ...learning,
      tags: [...new Set(learning.tags)],
      id: turn.newId(),
      slug: unusedSlug(
        `${slug(learning.title, 'learning')}-${key}`,
        savedLearnings.map((saved) => saved.slug),
      ),
      by: personActing(turn).name,
      at: turn.now,
    })
    record(turn, 'learning.saved', `saved the learning “${learning.title}”`, { learning })
  },

  removeLearning(turn, { learningId }) {
    const { plan } = turn
    const learning = plan.savedLearnings.find(({ id }) => id === learningId)
    if (!learning) return
    plan.savedLearnings = plan.savedLearnings.filter((other) => other !== learning)
    record(turn, 'learning.removed', `removed the learning “${learning.title}”`, { before: learning })
  },
}
