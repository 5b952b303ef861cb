import { feedbackDismiss } from './feedback-dismiss';
import { feedbackList } from './feedback-list';
import { reportFeedback } from './report-feedback';
import { resolveCitation } from './resolve-citation';

export const FEEDBACK_HANDLERS = {
  resolve_citation: resolveCitation,
  report_feedback: reportFeedback,
  feedback_list: feedbackList,
  feedback_dismiss: feedbackDismiss,
};
