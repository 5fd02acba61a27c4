'use server'

import { call, type Action } from '@/app/_server/call'
import { addComment, deleteComment, editComment, resolveThread } from '@/lib/server/comments/comments'
import { chooseRelatedPlan } from '@/lib/server/discover/choose-related-plan'
import { restoreRevision } from '@/lib/server/history/revisions'
import { cancelModelRequest, prepareModelRequest, sendModelRequest } from '@/lib/server/llm/requests'
import { settleSuggestion } from '@/lib/server/llm/settle-suggestion'
import { commandPlan } from '@/lib/server/plans/command-plan'
import { createPlan } from '@/lib/server/plans/create-plan'
import { deletePlan } from '@/lib/server/plans/delete-plan'
import { checkTarget, setPlanTarget } from '@/lib/server/plans/plan-target'
import { answerFolderOffer } from '@/lib/server/publishing/folder-offer'
import { settleEdit } from '@/lib/server/publishing/settle-edit'

export const createPlanAction: Action<typeof createPlan> = async (input) => call(createPlan, input)
export const commandPlanAction: Action<typeof commandPlan> = async (input, authorId) =>
  call(commandPlan, input, authorId)
export const checkTargetAction: Action<typeof checkTarget> = async (input) => call(checkTarget, input)
export const setPlanTargetAction: Action<typeof setPlanTarget> = async (input) => call(setPlanTarget, input)
export const deletePlanAction: Action<typeof deletePlan> = async (input) => call(deletePlan, input)

export const addCommentAction: Action<typeof addComment> = async (input, authorId) => call(addComment, input, authorId)
export const deleteCommentAction: Action<typeof deleteComment> = async (input) => call(deleteComment, input)
export const editCommentAction: Action<typeof editComment> = async (input, authorId) =>
  call(editComment, input, authorId)
export const resolveThreadAction: Action<typeof resolveThread> = async (input) => call(resolveThread, input)

export const cancelModelRequestAction: Action<typeof cancelModelRequest> = async (input) =>
  call(cancelModelRequest, input)
export const prepareModelRequestAction: Action<typeof prepareModelRequest> = async (input) =>
  call(prepareModelRequest, input)
export const sendModelRequestAction: Action<typeof sendModelRequest> = async (input) => call(sendModelRequest, input)
export const settleSuggestionAction: Action<typeof settleSuggestion> = async (input) => call(settleSuggestion, input)

export const settleEditAction: Action<typeof settleEdit> = async (input) => call(settleEdit, input)
export const answerFolderOfferAction: Action<typeof answerFolderOffer> = async (input) => call(answerFolderOffer, input)

export const chooseRelatedPlanAction: Action<typeof chooseRelatedPlan> = async (input) => call(chooseRelatedPlan, input)

export const restoreRevisionAction: Action<typeof restoreRevision> = async (input) => call(restoreRevision, input)
