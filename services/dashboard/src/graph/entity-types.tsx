import type { EntityType } from '@lorepool/contract/light';
import {
  Box,
  Database,
  FileText,
  Hash,
  Package,
  Server,
  SlidersHorizontal,
  UserRound,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from '../ui/badge';

/** The icon tells types apart, and the colour only helps. */
export const LOOKS: Record<EntityType, { icon: LucideIcon; tone: Tone }> = {
  service: { icon: Server, tone: 'accent' },
  store: { icon: Database, tone: 'low' },
  library: { icon: Package, tone: 'good' },
  file: { icon: FileText, tone: 'medium' },
  setting: { icon: SlidersHorizontal, tone: 'medium' },
  person: { icon: UserRound, tone: 'high' },
  name: { icon: Box, tone: 'neutral' },
  topic: { icon: Hash, tone: 'neutral' },
};

export function TypeIcon({ type }: { type: EntityType }): ReactNode {
  const { icon: Icon, tone } = LOOKS[type];
  return <Icon className="type-icon" data-tone={tone} />;
}
