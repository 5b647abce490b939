// All that an ordinary hook runs is built into one file from here. See scripts/buildBin.ts.
export { runHook } from '../clients/hooks/answerHook'
export { readHookWords } from '../clients/hooks/hookWords'
