'use server'

import { call, type Action } from '@/app/_server/call'
import { startDesignReview } from '@/lib/server/checks/design-review'
import { startTextCheck } from '@/lib/server/checks/text-check'

export const startTextCheckAction: Action<typeof startTextCheck> = async (input) => call(startTextCheck, input)

export const startDesignReviewAction: Action<typeof startDesignReview> = async (input) => call(startDesignReview, input)
