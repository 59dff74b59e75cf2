import { reportError } from './notices';

let pending = Promise.resolve(true);

/** Sends a change of settings after those before it. A refusal is reported, and resolves to false. */
export function change(send: () => Promise<unknown>): Promise<boolean> {
  const made = pending.then(send).then(
    () => true,
    (error) => {
      reportError(error);
      return false;
    },
  );
  pending = made;
  void made.then(() => pending === made && (pending = Promise.resolve(true)));
  return made;
}

/** A field sends its entry when it is left, a moment before the click that needs it. False if that was refused. */
export function changesMade(): Promise<boolean> {
  return pending;
}
