'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { addComment } from '@/lib/server/operations/comments/add-comment'
import { deleteComment } from '@/lib/server/operations/comments/delete-comment'
import { editComment } from '@/lib/server/operations/comments/edit-comment'
import { resolveThread } from '@/lib/server/operations/comments/resolve-thread'

export async function addCommentAction(input: Parameters<typeof addComment.perform>[1]): Promise<Result<void>> {
  return call(addComment, input)
}

export async function deleteCommentAction(input: Parameters<typeof deleteComment.perform>[1]): Promise<Result<void>> {
  return call(deleteComment, input)
}

export async function editCommentAction(input: Parameters<typeof editComment.perform>[1]): Promise<Result<void>> {
  return call(editComment, input)
}

export async function resolveThreadAction(input: Parameters<typeof resolveThread.perform>[1]): Promise<Result<void>> {
  return call(resolveThread, input)
}
