import { defineStore } from 'pinia';
import { computed, markRaw, ref, shallowRef, watch } from 'vue';
import { fingerprint, goals, modelFingerprint, type Answer } from '../../../core/contract';
import {
  answersAbout,
  currentPlan,
  isAnswered,
  isSameSubject,
  looseNote,
  strandedAnswers,
  type Members,
  type Subject,
} from '../../../core/contract/label';
import { connected, service } from '../../app/client';
import { notify } from '../../app/notices';
import { useProject } from '../../app/project';
import { useRemembered } from '../../app/remembered';
import { useWorkbench } from '../../app/workbench';
import { formatCount } from '../../../core/numbers';
import { AnswerDispatcher } from './dispatcher';
import { follow } from './follow';
import type { Entry } from './outbox';

/** Picks beyond those shown, for an analyst who is quicker than the method. */
const STANDING_BY = 4;

export type Tab = 'queue' | 'totals' | 'checks' | 'answers' | 'files';

export const useLabelStore = defineStore('label', () => {
  const project = useProject();
  const workbench = useWorkbench();
  const tab = useRemembered<Tab>('label.tab', 'queue');
  const showInformed = ref(false);

  const [nodeAnswers, measured] = [false, true].map((measurement) =>
    computed(() => (project.question ? answersAbout(project.question, measurement) : [])),
  );
  const [byNode, byMeasurement] = [nodeAnswers, measured].map((list) =>
    computed(() => new Map(list.value.map((answer) => [answer.id, answer]))),
  );
  const answerOf = ({ id, measurement }: Subject): Answer | undefined =>
    (measurement ? byMeasurement : byNode).value.get(id);

  // Each question has a dispatcher of its own, so what was typed for one is never saved into another.
  const session = computed(() => project.state?.session);
  const questionId = computed(() => project.question?.id);
  const dispatcher = computed(() => {
    const [own, question] = [session.value, questionId.value];
    const send = async (entry: Entry): Promise<unknown> => {
      if (own !== session.value) return;
      if (entry.kind === 'reply') {
        const unasked = !created.line.has(entry.subject!.id);
        return service.label.answer({ question, ...entry.subject!, ...entry.reply, unasked });
      }
      const edit = project.state?.[entry.kind];
      await service.project[entry.kind]();
      if (edit) notify(`${entry.kind === 'undo' ? 'Undone' : 'Redone'}: ${edit}.`, 'info');
    };
    const isDone = (subject: Subject): boolean => question !== questionId.value || answerOf(subject) !== undefined;
    const created: AnswerDispatcher = markRaw(new AnswerDispatcher(isDone, send));
    return created;
  });

  watch(dispatcher, (_, { outbox }) => {
    const dropped = outbox.dropTypedAhead();
    if (dropped > 0)
      notify(
        `${formatCount(dropped, 'answer was', 'answers were')} typed ahead of the other queue, and not saved.`,
        'warning',
      );
    if (outbox.failure.value)
      notify('Some answers to the other question are not saved.', 'error', {
        label: 'Try again',
        run: () => outbox.retry(),
      });
  });

  /** All that the queue depends on but answers. When it changes, nothing that was promised holds. */
  const basis = computed(() => {
    if (!project.question) return undefined;
    const { plan, label } = project.question;
    const audit = label.audits?.at(-1);
    const chosen = [currentPlan(project.question)?.id, label.options.order, audit?.time, audit?.stoppedOf];
    return fingerprint(modelFingerprint(project.document!, project.question), plan.options, plan.parameters, chosen);
  });
  watch(basis, () => dispatcher.value.line.clear(), { flush: 'sync' });

  // Known cases change where to look, so what was promised before they came does not hold.
  watch(
    [nodeAnswers, dispatcher],
    ([now, { line }], [before, earlier]) => {
      if (line !== earlier.line || !project.question || goals[project.question.goal].numeric) return;
      if (now.slice(before.length).some((answer) => isAnswered(answer) && !line.has(answer.id))) line.clear();
    },
    { flush: 'sync' },
  );

  const needsPositive = computed(
    () => !!project.question && goals[project.question.goal].search && project.question.positiveClass === undefined,
  );
  const active = computed(
    () => workbench.step === 'label' && connected.value && project.network !== undefined && !needsPositive.value,
  );
  const follower = follow([active, dispatcher, basis, nodeAnswers, measured], async (isCurrent) => {
    if (!active.value) return;
    const [{ line, outbox }, askedUnder] = [dispatcher.value, basis.value];
    const asked = line.promised.value;
    const promised = asked.map(({ id }) => id);
    const queue = await service.label.queue({ count: promised.length + STANDING_BY, promised });
    if (askedUnder !== basis.value || line !== dispatcher.value.line) return;
    line.receive(queue, asked, isCurrent());
    void outbox.flush();
  });

  for (const [measurement, answers] of [nodeAnswers, measured].entries()) {
    watch(
      [answers, dispatcher],
      ([now, { line }], [before, earlierDispatcher]) => {
        const undone = line === earlierDispatcher.line && now.length === before.length - 1 ? before.at(-1) : undefined;
        const subject = undone && { id: undone.id, measurement: Boolean(measurement) };
        if (subject && !answerOf(subject) && isSameSubject(subject, line.subjectOf(subject.id)))
          line.putFirst(subject.id);
      },
      { flush: 'sync' },
    );
  }

  // One selected node takes the place of the queue, and the other way round.
  const nodeOf = (subject?: Subject): number | undefined =>
    subject && !subject.measurement ? project.nodeOf(subject.id) : undefined;
  const selected = computed(() => (workbench.selection.length === 1 ? workbench.selection[0] : undefined));
  watch(
    [selected, dispatcher],
    ([node]) => {
      if (node === nodeOf(dispatcher.value.chosen.value)) return;
      const id = node === undefined ? undefined : project.network?.ids[node];
      dispatcher.value.choose(id === undefined ? undefined : { id });
    },
    { immediate: true, flush: 'sync' },
  );
  watch(
    () => dispatcher.value.chosen.value,
    (subject) => {
      const node = nodeOf(subject);
      if (node !== selected.value) workbench.select(node === undefined ? [] : [node]);
    },
    { flush: 'sync' },
  );

  const shown = computed(() => dispatcher.value.shown.value);
  const shownMeasurement = computed(() => (shown.value?.measurement ? shown.value.id : undefined));
  const members = shallowRef<Members>();
  watch(shownMeasurement, async (id) => {
    members.value = undefined;
    // A result from another source of measurements has no nodes to show.
    const found = id === undefined ? undefined : await service.label.members({ id }).catch(() => undefined);
    if (id === shownMeasurement.value) members.value = found;
  });

  /** Puts a node or a measurement on the card. */
  function turnTo(subject: Subject): void {
    dispatcher.value.choose(subject);
    tab.value = 'queue';
  }

  return {
    ...{ tab, showInformed, dispatcher, follower, needsPositive, shown, members, answerOf, nodeOf, turnTo },
    /** The answers whose nodes the graph no longer has. */
    stranded: computed(
      () => new Set(project.question && project.nodes ? strandedAnswers(project.question, project.nodes) : []),
    ),
    noteOn: (subject: Subject): string | undefined => answerOf(subject)?.note ?? looseNote(project.question!, subject),
    /** The queue's entry for what is shown, if it has one. */
    item: computed(() => {
      const { line } = dispatcher.value;
      return line.open.value.find(({ id }) => isSameSubject(line.subjectOf(id), shown.value));
    }),
    nameOf(subject: Subject): string {
      const node = nodeOf(subject);
      return node === undefined ? subject.id : project.nameOf(node);
    },
  };
});
