import { Plus, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Button, IconButton } from '@/components/ui/button'
import { Section } from '@/components/ui/section'
import { shortened } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import { LearningDialog, type LearningSeed } from './learning-dialog'

/** The last paragraph is the one that was pasted last. */
function latestFinding(findings: string): LearningSeed {
  const text =
    findings
      .trim()
      .split(/\n\s*\n/)
      .at(-1) ?? ''
  const summary = text.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1').replace(/https?:\/\/\S+/g, '')
  return { summary: shortened(summary.trim(), LIMITS.lineCharacters), source: /https?:\/\/[^\s)>]+/.exec(text)?.[0] }
}

export function SavedLearnings({ findings }: { findings: string }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [saving, setSaving] = useState(false)
  const { savedLearnings } = plan
  if (!canEdit && savedLearnings.length === 0) return null
  const add = canEdit && (
    <Button size="sm" variant="ghost" icon={Plus} onClick={() => setSaving(true)}>
      Save a learning
    </Button>
  )
  return (
    <Section title="Saved learnings" hint="Findings that later plans should know" actions={add}>
      {savedLearnings.length > 0 && (
        <ul className="divide-y rounded-lg border">
          {savedLearnings.map(({ id, kind, title, summary, domain, tags }) => (
            <li key={id} className="flex items-start gap-2 p-3">
              <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
                <p className="flex flex-wrap items-center gap-2 font-medium">
                  {title} <Badge>{kind}</Badge>
                </p>
                <p>{summary}</p>
                <p className="text-xs text-muted">{[domain, ...tags].join(' · ')}</p>
              </div>
              {canEdit && (
                <IconButton
                  label={`Remove the learning ${title}`}
                  icon={X}
                  onClick={() => void send({ type: 'removeLearning', learningId: id })}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {saving && <LearningDialog finding={latestFinding(findings)} onClose={() => setSaving(false)} />}
    </Section>
  )
}
