'use server'

import { call, type Action } from '@/app/_server/call'
import { connectHost, disconnectHost, setPosting } from '@/lib/server/hosts/host-settings'
import {
  connectRepository,
  generateDeployKey,
  probeRepository,
  removeRepository,
} from '@/lib/server/repositories/connect'
import { cancelFetch, fetchRepository } from '@/lib/server/repositories/fetch'
import { changePathRules } from '@/lib/server/repositories/path-rules'
import { allowSpeed, setGateLevel, setSignOffRule, shareTestFiles } from '@/lib/server/repositories/policy-settings'
import {
  changeAccess,
  changeBranch,
  proveSigningKey,
  replaceWebhookSecret,
  setCommitter,
  trustHostKey,
} from '@/lib/server/repositories/remote-settings'

export const allowSpeedAction: Action<typeof allowSpeed> = async (input) => call(allowSpeed, input)
export const cancelFetchAction: Action<typeof cancelFetch> = async (input) => call(cancelFetch, input)
export const changeAccessAction: Action<typeof changeAccess> = async (input) => call(changeAccess, input)
export const changeBranchAction: Action<typeof changeBranch> = async (input) => call(changeBranch, input)
export const connectRepositoryAction: Action<typeof connectRepository> = async (input) => call(connectRepository, input)
export const connectHostAction: Action<typeof connectHost> = async (input) => call(connectHost, input)
export const disconnectHostAction: Action<typeof disconnectHost> = async (input) => call(disconnectHost, input)
export const setPostingAction: Action<typeof setPosting> = async (input) => call(setPosting, input)
export const fetchRepositoryAction: Action<typeof fetchRepository> = async (input) => call(fetchRepository, input)
export const generateDeployKeyAction: Action<typeof generateDeployKey> = async (input) => call(generateDeployKey, input)
export const probeRepositoryAction: Action<typeof probeRepository> = async (input) => call(probeRepository, input)
export const proveSigningKeyAction: Action<typeof proveSigningKey> = async (input) => call(proveSigningKey, input)
export const removeRepositoryAction: Action<typeof removeRepository> = async (input) => call(removeRepository, input)
export const replaceWebhookSecretAction: Action<typeof replaceWebhookSecret> = async (input) =>
  call(replaceWebhookSecret, input)
export const setCommitterAction: Action<typeof setCommitter> = async (input) => call(setCommitter, input)
export const setGateLevelAction: Action<typeof setGateLevel> = async (input) => call(setGateLevel, input)
export const changePathRulesAction: Action<typeof changePathRules> = async (input) => call(changePathRules, input)
export const setSignOffRuleAction: Action<typeof setSignOffRule> = async (input) => call(setSignOffRule, input)
export const trustHostKeyAction: Action<typeof trustHostKey> = async (input) => call(trustHostKey, input)
export const shareTestFilesAction: Action<typeof shareTestFiles> = async (input) => call(shareTestFiles, input)
