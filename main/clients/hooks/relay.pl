# Hands one hook to the host, which runs the same code as `sayso hook`, and writes out the reply. It decides nothing:
# whatever the host does not answer goes to Node. The launcher starts it as `perl relay.pl NODE SCRIPT hook CLIENT`.
#
# Perl starts in a tenth of Node's time and a third of curl's, and macOS and most Linuxes have it.
# It loads no module, since each would cost as much again. The host's side is transports/http/hookRelay.ts.
use v5.14;

my $MOST_BYTES = 1024 * 1024;
# Until the host has greeted, it has nothing of the hook, so Node can simply ask again.
my $GREETING_SECONDS = 1;
# As FROZEN_AFTER_SECONDS in shared/watchHost.ts, and IDLE_PATIENCE_MS in hook.ts.
my $FROZEN_SECONDS = 8;
my $IDLE_PATIENCE_SECONDS = 120;

my (undef, undef, @words) = @ARGV;
my $is_idle = $words[-1] eq '--wake';
my ($input, $host, $received) = ('');
$SIG{PIPE} = 'IGNORE';
$SIG{ALRM} = sub { die "frozen\n" };

# A client may hand over descriptors that do not block, so each is waited for.
sub wait_for {
  my ($handle, $to_write) = @_;
  vec(my $bits = '', fileno $handle, 1) = 1;
  select $to_write ? undef : $bits, $to_write ? $bits : undef, undef, undef;
}

sub read_more {
  my ($handle, $text) = @_;
  wait_for($handle, 0);
  return sysread $handle, $$text, 65536, length $$text;
}

sub write_all {
  my ($handle, $text) = @_;
  for (my $at = 0; $at < length $text;) {
    wait_for($handle, 1);
    $at += syswrite($handle, $text, length($text) - $at, $at) // return 0;
  }
  return 1;
}

# Node takes this process's place, and a child gives it the input from the start.
sub start_node {
  $ENV{SAYSO_HOOK_LOST_HOST} = shift // '';
  close $host if $host;
  my $feed;
  unless (open($feed, '-|') // die "Sayso could not start Node: $!\n") {
    close STDERR;
    while (write_all(\*STDOUT, $input)) { $input = ''; read_more(\*STDIN, \$input) or last }
    exit;
  }
  open STDIN, '<&', $feed;
  exec { $ARGV[0] } @ARGV or die "Sayso could not start Node: $!\n";
}

sub greet {
  open my $file, '<', "$ENV{SAYSO_HOME}/host.json" or die "absent\n";
  my ($token) = join('', <$file>) =~ /"agentToken": *"([^"\s]+)"/ or die "absent\n";
  # AF_UNIX and SOCK_STREAM are both 1. Outside Linux, an address starts with its length.
  my $family = $^O eq 'linux' ? pack('S', 1) : pack('CC', 106, 1);
  socket $host, 1, 1, 0 and connect $host, $family . pack('Z104', "$ENV{SAYSO_HOME}/host.sock") or die "absent\n";
  my @headers = ('Host: sayso', 'Connection: Upgrade', 'Upgrade: sayso-hook-1', "Authorization: Bearer $token");
  write_all($host, join("\r\n", 'GET /hook HTTP/1.1', @headers, '', ''));
  read_more($host, \$received) or die "absent\n" until $received =~ /\r\n\r\n/;
  $received =~ s/^HTTP\S+ 101 .*?\r\n\r\n//s or die "declined\n";
}

sub hand_over {
  my $namespaces = join ' ', map { readlink("/proc/self/ns/$_") // '' } qw(mnt pid);
  my $about = join "\0", "@words", getppid, $namespaces, map { "$_=$ENV{$_}" } keys %ENV;
  write_all($host, pack 'N/a', pack 'N/a a*', $about, $input);
  read_more($host, \$received) or die "ended\n"
    until length($received) >= 4 && length($received) >= 4 + unpack 'N', $received;
  die "declined\n" if length($received) == 4;
}

# Gives why it failed, or nothing. Nobody is kept waiting by an idle agent's hook, so that one has no limit.
sub attempt {
  my ($seconds, $step) = @_;
  my $went_well = eval { alarm($is_idle ? 0 : $seconds); $step->(); alarm 0; 1 };
  alarm 0;
  return $went_well ? '' : $@ =~ s/\n//r;
}

sub ask_host {
  $received = '';
  my $failure = attempt($GREETING_SECONDS, \&greet);
  return $failure eq 'frozen' ? 'absent' : $failure || attempt($FROZEN_SECONDS, \&hand_over);
}

1 while length($input) <= $MOST_BYTES && read_more(\*STDIN, \$input);
start_node() if length($input) > $MOST_BYTES;

my $failure = ask_host();
# An idle agent waits out a restart of the host.
while ($is_idle && $failure eq 'ended') {
  my $gives_up_at = time + $IDLE_PATIENCE_SECONDS;
  do { select undef, undef, undef, 0.5; $failure = ask_host() } while $failure eq 'absent' && time < $gives_up_at;
}
# A host that was lost with the hook in hand may have acted on it, so Node must not send it again.
start_node($failure =~ /^(frozen|ended)$/) if $failure;

my ($exit_code, $stdout, $stderr) = unpack 'x4 C N/a a*', $received;
write_all(\*STDOUT, $stdout) && write_all(\*STDERR, $stderr) or exit 1;
# Only now does the host count the reply as delivered. It hangs up once it has saved that.
attempt($FROZEN_SECONDS, sub { write_all($host, "\n"); read_more($host, \$received) });
exit $exit_code;
