'use server'

import { call, type Action } from '@/app/_server/call'
import { allowSpeed } from '@/lib/server/operations/repositories/allow-speed'
import { cancelFetch } from '@/lib/server/operations/repositories/cancel-fetch'
import { changeAccess } from '@/lib/server/operations/repositories/change-access'
import { changeBranch } from '@/lib/server/operations/repositories/change-branch'
import { connectRepository } from '@/lib/server/operations/repositories/connect-repository'
import { fetchRepository } from '@/lib/server/operations/repositories/fetch-repository'
import { generateDeployKey } from '@/lib/server/operations/repositories/generate-deploy-key'
import { probeRepository } from '@/lib/server/operations/repositories/probe-repository'
import { proveSigningKey } from '@/lib/server/operations/repositories/prove-signing-key'
import { removeRepository } from '@/lib/server/operations/repositories/remove-repository'
import { replaceWebhookSecret } from '@/lib/server/operations/repositories/replace-webhook-secret'
import { setCommitter } from '@/lib/server/operations/repositories/set-committer'
import { setGateLevel } from '@/lib/server/operations/repositories/set-gate-level'
import { trustHostKey } from '@/lib/server/operations/repositories/trust-host-key'
import { setSignOffRule } from '@/lib/server/operations/reviews/set-sign-off-rule'
import { shareTestFiles } from '@/lib/server/operations/repositories/share-test-files'

export const allowSpeedAction: Action<typeof allowSpeed> = async (input) => call(allowSpeed, input)
export const cancelFetchAction: Action<typeof cancelFetch> = async (input) => call(cancelFetch, input)
export const changeAccessAction: Action<typeof changeAccess> = async (input) => call(changeAccess, input)
export const changeBranchAction: Action<typeof changeBranch> = async (input) => call(changeBranch, input)
export const connectRepositoryAction: Action<typeof connectRepository> = async (input) => call(connectRepository, input)
export const fetchRepositoryAction: Action<typeof fetchRepository> = async (input) => call(fetchRepository, input)
export const generateDeployKeyAction: Action<typeof generateDeployKey> = async (input) => call(generateDeployKey, input)
export const probeRepositoryAction: Action<typeof probeRepository> = async (input) => call(probeRepository, input)
export const proveSigningKeyAction: Action<typeof proveSigningKey> = async (input) => call(proveSigningKey, input)
export const removeRepositoryAction: Action<typeof removeRepository> = async (input) => call(removeRepository, input)
export const replaceWebhookSecretAction: Action<typeof replaceWebhookSecret> = async (input) =>
  call(replaceWebhookSecret, input)
export const setCommitterAction: Action<typeof setCommitter> = async (input) => call(setCommitter, input)
export const setGateLevelAction: Action<typeof setGateLevel> = async (input) => call(setGateLevel, input)
export const setSignOffRuleAction: Action<typeof setSignOffRule> = async (input) => call(setSignOffRule, input)
export const trustHostKeyAction: Action<typeof trustHostKey> = async (input) => call(trustHostKey, input)
export const shareTestFilesAction: Action<typeof shareTestFiles> = async (input) => call(shareTestFiles, input)
