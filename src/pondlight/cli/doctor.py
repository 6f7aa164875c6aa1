import typer

from pondlight.core.messages import _


def doctor() -> None:
    """Check graphics, cameras, models, saves, sound, pads and lessons, and say what to do."""
    from pondlight.app.diagnostics import CHECKS, Finding
    from pondlight.classroom.sandbox.build import built

    def lessons() -> Finding:
        if built():
            return Finding(True, _("The sandbox for pupils' code is built."))
        return Finding(False, _('The sandbox is not built yet. Run "pondlight learn prepare".'))

    findings = []
    for name, check in (CHECKS | {"lessons": lessons}).items():
        findings.append(finding := check())
        typer.echo(f"{name:<9} {'ok' if finding.works else 'missing':<8} {finding.words}")
    if any(finding.fatal for finding in findings):
        raise typer.Exit(1)
